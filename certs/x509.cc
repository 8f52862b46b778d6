#include "certs/x509.h"

#include <algorithm>
#include <ctime>
#include <memory>

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "base/pem.h"
#include "base/text.h"

namespace scalegate::certs {
namespace {

template <auto Free>
struct Deleter {
  void operator()(auto* pointer) const { Free(pointer); }
};
using Bio = std::unique_ptr<BIO, Deleter<BIO_free>>;

// OpenSSL queues errors for each thread, and one left behind fails that thread's next TLS call.
struct ErrorQueueGuard {
  ErrorQueueGuard() { ERR_clear_error(); }
  ~ErrorQueueGuard() { ERR_clear_error(); }
};

std::string Written(const Bio& out) {
  char* data = nullptr;
  const auto size = static_cast<size_t>(BIO_get_mem_data(out.get(), &data));
  return {data, size};
}

std::string ToPem(const X509Pointer& certificate) {
  const Bio out(BIO_new(BIO_s_mem()));
  PEM_write_bio_X509(out.get(), certificate.get());
  return Written(out);
}

std::string ToPem(const KeyPointer& key) {
  const Bio out(BIO_new(BIO_s_mem()));
  PEM_write_bio_PrivateKey(out.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  return Written(out);
}

CertificateTime ToTime(const ASN1_TIME* time) {
  std::tm fields{};
  ASN1_TIME_to_tm(time, &fields);
  return CertificateTime(std::chrono::seconds(timegm(&fields)));
}

bool SetTime(ASN1_TIME* field, CertificateTime time) {
  return ASN1_TIME_set(field, time.time_since_epoch().count()) != nullptr;
}

bool SetRandomSerial(X509* certificate) {
  const std::unique_ptr<BIGNUM, Deleter<BN_free>> serial(BN_new());
  return BN_rand(serial.get(), 127, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) == 1 &&
         BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(certificate)) != nullptr;
}

bool SetCommonName(X509* certificate, const std::string& name) {
  return X509_NAME_add_entry_by_NID(X509_get_subject_name(certificate), NID_commonName, MBSTRING_ASC,
                                    reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0) == 1;
}

bool AddExtension(X509* certificate, X509* issuer, int nid, const char* value) {
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, certificate, nullptr, nullptr, 0);
  const std::unique_ptr<X509_EXTENSION, Deleter<X509_EXTENSION_free>> extension(
      X509V3_EXT_conf_nid(nullptr, &context, nid, value));
  return extension && X509_add_ext(certificate, extension.get(), -1) == 1;
}

// In the syntax of OpenSSL's configuration, which no host that passes here can alter.
Result<std::string> AlternativeNames(const std::vector<std::string>& hosts) {
  const ErrorQueueGuard guard;
  const auto in_dns_name = [](char c) { return IsAlphanumeric(c) || c == '-' || c == '.' || c == '*'; };
  std::string names;
  for (const std::string& host : hosts) {
    const std::unique_ptr<ASN1_OCTET_STRING, Deleter<ASN1_OCTET_STRING_free>> address(
        a2i_IPADDRESS(host.c_str()));
    const bool is_address =
        address && host.find_first_not_of("0123456789abcdefABCDEF.:") == std::string::npos;
    if (!is_address && (host.empty() || !std::all_of(host.begin(), host.end(), in_dns_name))) {
      return Error{fmt::format("\"{}\" is neither a DNS name nor an IP address", host)};
    }
    names += fmt::format("{}{}:{}", names.empty() ? "" : ",", is_address ? "IP" : "DNS", host);
  }
  if (names.empty()) return Error{"a server's certificate needs at least one host"};
  return names;
}

struct Request {
  std::string common_name;
  std::string alternative_names{};  // Empty for an authority.
  CertificateTime now;
  CertificateTime not_after;
  const KeyPair* authority = nullptr;  // Null to sign with the new key.
};

bool AddPurpose(X509* certificate, X509* issuer, const Request& request) {
  const auto add = [&](int nid, const char* value) { return AddExtension(certificate, issuer, nid, value); };
  if (!add(NID_subject_key_identifier, "hash") || !add(NID_authority_key_identifier, "keyid,issuer"))
    return false;
  if (request.alternative_names.empty()) {
    return add(NID_basic_constraints, "critical,CA:TRUE,pathlen:0") &&
           add(NID_key_usage, "critical,keyCertSign");
  }
  return add(NID_basic_constraints, "critical,CA:FALSE") && add(NID_key_usage, "critical,digitalSignature") &&
         add(NID_ext_key_usage, "serverAuth") && add(NID_subject_alt_name, request.alternative_names.c_str());
}

Result<KeyPair> Issue(const Request& request) {
  const ErrorQueueGuard guard;
  const KeyPointer key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const X509Pointer certificate(X509_new(), X509_free);
  const bool self_signed = request.authority == nullptr;
  const std::vector<X509Pointer> chain =
      ReadPemCertificates(self_signed ? "" : request.authority->certificate);
  const KeyPointer authority_key = ReadPemKey(self_signed ? "" : request.authority->key);
  X509* const subject = certificate.get();
  X509* const issuer = chain.empty() ? subject : chain.front().get();
  EVP_PKEY* const signer = self_signed ? key.get() : authority_key.get();
  ERR_clear_error();

  const bool issued = key && subject != nullptr && issuer != nullptr && signer != nullptr &&
                      X509_set_version(subject, X509_VERSION_3) == 1 && SetRandomSerial(subject) &&
                      SetCommonName(subject, request.common_name) &&
                      X509_set_issuer_name(subject, X509_get_subject_name(issuer)) == 1 &&
                      SetTime(X509_getm_notBefore(subject), request.now - kBackdating) &&
                      SetTime(X509_getm_notAfter(subject), request.not_after) &&
                      X509_set_pubkey(subject, key.get()) == 1 && AddPurpose(subject, issuer, request) &&
                      X509_sign(subject, signer, nullptr) > 0;
  if (!issued) {
    const char* reason = ERR_reason_error_string(ERR_peek_error());
    return Error{fmt::format("cannot issue a certificate: {}", reason != nullptr ? reason : "unknown error")};
  }
  return ReadKeyPair(ToPem(certificate), ToPem(key));
}

Result<KeyPair> IssueForHosts(const KeyPair* authority, const std::vector<std::string>& hosts,
                              CertificateTime now, CertificateTime not_after) {
  const Result<std::string> names = AlternativeNames(hosts);
  if (!names) return names.error();
  return Issue({.common_name = "scalegate",
                .alternative_names = *names,
                .now = now,
                .not_after = not_after,
                .authority = authority});
}

}  // namespace

CertificateTime CertificateTimeNow() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

Result<KeyPair> ReadKeyPair(std::string certificate, std::string key) {
  const ErrorQueueGuard guard;
  bool is_damaged = false;
  const std::vector<X509Pointer> chain = ReadPemCertificates(certificate, &is_damaged);
  if (chain.empty()) return Error{"the certificate is not a PEM certificate"};
  if (is_damaged) return Error{"the certificate chain is cut off or damaged"};
  const X509Pointer& first = chain.front();
  const KeyPointer private_key = ReadPemKey(key);
  if (!private_key) return Error{"the key is not an unencrypted PEM private key"};
  if (X509_check_private_key(first.get(), private_key.get()) != 1) {
    return Error{"the key does not belong to the certificate"};
  }
  return KeyPair{.certificate = std::move(certificate),
                 .key = std::move(key),
                 .not_before = ToTime(X509_get0_notBefore(first.get())),
                 .not_after = ToTime(X509_get0_notAfter(first.get())),
                 .is_authority = X509_check_ca(first.get()) == 1};
}

std::vector<std::string> SplitCertificates(std::string_view bundle) {
  std::vector<std::string> certificates;
  for (const X509Pointer& certificate : ReadPemCertificates(bundle))
    certificates.push_back(ToPem(certificate));
  return certificates;
}

Result<KeyPair> IssueAuthority(CertificateTime now, std::chrono::seconds lifetime) {
  // The time tells two authorities apart in a bundle and in an error message.
  return Issue({.common_name = fmt::format("scalegate-ca@{}", now.time_since_epoch().count()),
                .now = now,
                .not_after = now + lifetime});
}

Result<KeyPair> IssueSelfSigned(const std::vector<std::string>& hosts, CertificateTime now,
                                std::chrono::seconds lifetime) {
  return IssueForHosts(nullptr, hosts, now, now + lifetime);
}

Result<KeyPair> IssueLeaf(const KeyPair& authority, const std::vector<std::string>& hosts,
                          CertificateTime now, std::chrono::seconds lifetime) {
  return IssueForHosts(&authority, hosts, now, std::min(now + lifetime, authority.not_after));
}

}  // namespace scalegate::certs
