#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/result.h"
#include "cluster/client/blocking_client.h"
#include "document/value.h"

namespace scalegate::certs {

// Each as SplitCertificates writes it.
using CertificateSet = std::set<std::string>;

// The caBundle of every webhook in the validating and the mutating configuration, as read at one moment.
class CaBundles {
 public:
  // A configuration that does not exist is no error: it is yet to be installed, or was switched off.
  static Result<CaBundles> Read(cluster::BlockingClient& client, const std::string& configuration_name);

  // The mutating one is optional.
  bool HasValidatingConfiguration() const;
  // What any webhook trusts.
  CertificateSet Trusted() const;
  bool AllTrust(const std::string& certificate) const;

  enum class Outcome { kPublished, kChangedMeanwhile };
  // Makes every webhook trust exactly these. Writes only what differs, and only if unchanged since Read.
  Result<Outcome> Publish(cluster::BlockingClient& client, const CertificateSet& certificates) const;

 private:
  struct Configuration {
    cluster::ResourcePath path;
    Value object;
  };

  std::vector<Configuration> configurations_;
};

}  // namespace scalegate::certs
