#pragma once

#include <optional>

#include "admission/pipeline.h"

namespace scalegate::admission {

// Rules and limits pass over an object that is being deleted, and over what KEDA or its HTTP add-on owns.
// Anyone can write an owner reference or hold a deletion up, so this removes an owner or a deletion timestamp
// that exempts nothing, and gives the request that is then to be judged.
class RequestAfterExemptions {
 public:
  // It borrows what `request` borrows.
  RequestAfterExemptions(const Request& request, const Settings& settings, inventory::ClusterView& cluster);
  RequestAfterExemptions(const RequestAfterExemptions&) = delete;

  // Null if there is nothing to judge.
  const Request* request() const { return request_ ? &*request_ : nullptr; }
  // Of that request, or else of the one that was sent.
  const Subject& subject() const { return subject_; }
  const std::optional<Subject>& old_subject() const { return old_subject_; }
  // The object names an owner that is absent, or would not write it.
  bool has_false_owner() const { return has_false_owner_; }
  // That owner could not be read, so it may only seem to be absent.
  bool has_unread_owner() const { return has_unread_owner_; }
  // The update changes only labels or annotations, which a policy may read or select by.
  bool only_relabels() const { return only_relabels_; }

 private:
  Subject subject_;
  std::optional<Subject> old_subject_;
  Value object_;
  Value old_object_;
  std::optional<Request> request_;
  bool has_false_owner_ = false;
  bool has_unread_owner_ = false;
  bool only_relabels_ = false;
};

}  // namespace scalegate::admission
