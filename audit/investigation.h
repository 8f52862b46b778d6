#pragma once

#include <set>
#include <string>
#include <vector>

#include "audit/diagnosis/diagnosis.h"
#include "base/result.h"
#include "cluster/client/blocking_client.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::audit {

struct Question {
  const triggers::ScalerCatalog& catalog;
  std::string ns;
  std::string kind;  // As typed for kubectl. If it is empty, the name decides.
  std::string name;
  bool probe = false;  // Read each external metric once.
};

struct Answer {
  Evidence evidence{};
  Diagnosis diagnosis{};
  std::vector<Finding> findings{};  // On the scaler.
  std::set<std::string> unread{};   // Resources, each with the reason unless it is forbidden.
};

// Reads what bears on one workload or scaler, and diagnoses it. It goes on without what it cannot read, and
// fails only if the cluster does not answer or has no such object.
Result<Answer> Investigate(cluster::BlockingClient& client, const Question& question);

// The API server's time.
Seconds ClusterTime(const cluster::BlockingClient& client);

// Adds the events of the object that has that key and, unless it is empty, that uid.
cluster::ApiReply ReadEvents(cluster::BlockingClient& client, const ObjectKey& key, std::string_view uid,
                             std::vector<Event>& events);

// Adds those of the metrics APIs.
cluster::ApiReply ReadApiServices(cluster::BlockingClient& client, std::vector<Value>& services);

}  // namespace scalegate::audit
