#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// Issues and reads X.509 certificates. Everything is PEM text, so no OpenSSL type leaves this file.
namespace scalegate::certs {

// In seconds, since nanoseconds cannot hold the year 9999 of a certificate that never expires.
using CertificateTime = std::chrono::sys_seconds;

CertificateTime CertificateTimeNow();

// How far before its issue a certificate becomes valid, for clocks that lag.
inline constexpr std::chrono::seconds kBackdating = std::chrono::hours(1);

struct KeyPair {
  std::string certificate;  // With any intermediates after it.
  std::string key;
  CertificateTime not_before;
  CertificateTime not_after;
  bool is_authority = false;

  bool IsValidAt(CertificateTime time) const { return not_before <= time && time < not_after; }
  bool operator==(const KeyPair&) const = default;
};

// Fails unless the whole chain can be read and the key belongs to its first certificate.
Result<KeyPair> ReadKeyPair(std::string certificate, std::string key);

// The certificates of a bundle, each written the same way, so that they can be compared. Skips all else.
std::vector<std::string> SplitCertificates(std::string_view bundle);

// These use a new P-256 key. `hosts` are DNS names or IP addresses.
Result<KeyPair> IssueAuthority(CertificateTime now, std::chrono::seconds lifetime);
Result<KeyPair> IssueSelfSigned(const std::vector<std::string>& hosts, CertificateTime now,
                                std::chrono::seconds lifetime);
// Expires with the authority at the latest.
Result<KeyPair> IssueLeaf(const KeyPair& authority, const std::vector<std::string>& hosts,
                          CertificateTime now, std::chrono::seconds lifetime);

}  // namespace scalegate::certs
