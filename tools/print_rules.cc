#include <cstdio>

#include "tools/rule_manual.h"

int main() { return std::fputs(scalegate::RuleManual().c_str(), stdout) < 0 ? 1 : 0; }
