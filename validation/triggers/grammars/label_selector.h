#pragma once

#include <string_view>

namespace scalegate::triggers {

// Whether Kubernetes' labels.Parse takes the text, such as `app=web,tier in (front,back)`.
bool IsLabelSelector(std::string_view text);

}  // namespace scalegate::triggers
