#pragma once

#include <bitset>
#include <deque>

#include "policy/variables.h"

namespace scalegate::policy {

// Records which fields of the object one evaluation reads. A failed validation is reported at those fields,
// and an update that changes none of them keeps an old fault.
// It borrows its arguments. Not thread-safe.
class ReadTracer : public cel::Bindings, private cel::MapAdaptor {
 public:
  ReadTracer(cel::Bindings& variables, const Subject& subject, const Bounds& bounds)
      : variables_(variables), subject_(subject), bounds_(bounds) {}

  cel::Value Resolve(size_t variable) override;

  bool Reached(size_t variable) const { return reached_[variable]; }
  // The deepest field that holds all that was read of `spec`, or else of the labels and annotations.
  FieldPath FieldToReport() const;
  // A digest of the values that were read there.
  uint64_t DigestOfReads() const;
  // Whether all that was read of the object is what the HTTP add-on copies to its ScaledObject.
  bool ReadOnlyCopiedFields() const;

 private:
  struct Read {
    size_t variable;
    cel::Value value;
    FieldPath path;
    mutable bool passed_through = false;  // On the way to a deeper field.
    mutable bool iterated = false;
  };

  // The reads of `spec`, labels and annotations that did not just lead to a deeper one.
  std::vector<const Read*> FinalReads() const;
  cel::Value Trace(size_t variable, const cel::Value& value, FieldPath path) const;
  cel::Entry EntryAt(const void* data, size_t index) const override;
  std::optional<cel::Value> Find(const void* data, size_t size, const cel::Value& key) const override;

  cel::Bindings& variables_;
  const Subject& subject_;
  const Bounds& bounds_;
  std::bitset<kVariableCount> reached_;
  mutable std::deque<Read> reads_;  // A deque, because values point into it.
};

}  // namespace scalegate::policy
