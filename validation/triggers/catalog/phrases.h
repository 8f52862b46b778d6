#pragma once

#include <span>
#include <string>
#include <string_view>

#include "validation/triggers/catalog/scaler_spec.h"

// The catalog's declarations in words, for findings and for `scalegate explain`.
namespace scalegate::triggers {

// "a, or b, or c", for alternatives that have commas or conjunctions of their own.
std::string JoinClauses(std::span<const std::string> clauses);

// How a user spells the parameter: `credentialsFromEnv` if only the environment can supply it.
std::string KeyName(const Parameter& parameter);

// What a comparison demands: "above 0", or `"a" or "b"`.
std::string DescribeTest(const Term& term);

// "topic", `sasl "gssapi"` or "lookAhead above 0".
std::string Phrase(const ScalerSpec& spec, const Term& term);

// "connection, or host with port".
std::string Alternatives(const ScalerSpec& spec, std::span<const Terms> alternatives);

// `with tls "enable" and without ca`, or nothing for a condition that always applies.
std::string DescribeTerms(const ScalerSpec& spec, const Terms& when, const Terms& unless);

// `"a", "b" or "c"`, however many they are.
std::string QuoteEach(std::span<const std::string> values);

// Each term's phrase, in a list.
std::string Phrases(const ScalerSpec& spec, const Terms& terms, std::string_view conjunction);

// Adds an item to a list, after the separator unless it is the first.
void Append(std::string& list, std::string_view separator, std::string_view item);

}  // namespace scalegate::triggers
