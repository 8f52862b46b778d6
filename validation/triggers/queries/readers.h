#pragma once

#include "validation/triggers/queries/query.h"

namespace scalegate::triggers {

// promql_reader.cc
QueryReading ReadPromql(std::string_view query, std::string_view workload);
QueryReading ReadLogql(std::string_view query, std::string_view workload);

// statement_readers.cc
QueryReading ReadSql(std::string_view query, std::string_view workload);
QueryReading ReadNrql(std::string_view query, std::string_view workload);
QueryReading ReadKusto(std::string_view query, std::string_view workload);

// datadog_reader.cc
QueryReading ReadDatadog(std::string_view query, std::string_view workload);

}  // namespace scalegate::triggers
