#pragma once

#include <random>
#include <string>
#include <vector>

#include "cel/program.h"

namespace scalegate::cel {

// Variables with their values, which live in `arena`.
class Environment final : public Bindings {
 public:
  void Add(std::string name, Type type, Value value);
  Value Resolve(size_t variable) override { return values_[variable]; }

  Value List(const std::vector<Value>& elements);
  Value Map(const std::vector<Entry>& entries);
  // Any value within the type's bounds, and most often right at them. The type holds no dyn.
  Value RandomValue(const Type& type, std::mt19937& random);

  std::vector<Variable> variables;
  Arena arena;

 private:
  std::vector<Value> values_;
};

// Adds random values of each shape: i (int), s and x (strings), l (list of strings), m (map of strings), ll
// (list of lists), o (object), and the same again as dyn: di, ds, dl, dm, dll, d.
void AddSamples(Environment& environment, std::mt19937& random);

}  // namespace scalegate::cel
