#pragma once

#include <cstddef>
#include <functional>

namespace scalegate::lint {

// Calls `work` with each index below `count`, on every core, and returns when all are done. It passes on an
// exception.
void ParallelFor(size_t count, const std::function<void(size_t index)>& work);

}  // namespace scalegate::lint
