#include "report/console.h"

#include <ostream>

#include "base/wording.h"

namespace scalegate::report {

Exit Console::Fail(std::string_view message) const {
  Note(message);
  return Exit::kBadInput;
}

void Console::Note(std::string_view message) const { err << "scalegate: " << Printable(message) << '\n'; }

}  // namespace scalegate::report
