#pragma once

#include <string>

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "certs/x509.h"

namespace scalegate::certs {

// What a TLS client that trusts `bundle` would say of the certificate: "ok", or OpenSSL's reason.
inline std::string Verify(const std::string& certificate, const std::string& bundle, const std::string& host,
                          CertificateTime now) {
  const auto read = [](const std::string& pem) {
    BIO* in = BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size()));
    X509* result = PEM_read_bio_X509(in, nullptr, nullptr, nullptr);
    BIO_free(in);
    return result;
  };
  X509_STORE* store = X509_STORE_new();
  for (const std::string& pem : SplitCertificates(bundle)) {
    X509* anchor = read(pem);
    X509_STORE_add_cert(store, anchor);
    X509_free(anchor);
  }
  X509* leaf = read(certificate);
  X509_STORE_CTX* context = X509_STORE_CTX_new();
  X509_STORE_CTX_init(context, store, leaf, nullptr);
  X509_STORE_CTX_set_purpose(context, X509_PURPOSE_SSL_SERVER);
  X509_VERIFY_PARAM* parameters = X509_STORE_CTX_get0_param(context);
  X509_VERIFY_PARAM_set_time(parameters, now.time_since_epoch().count());
  if (X509_VERIFY_PARAM_set1_ip_asc(parameters, host.c_str()) != 1) {
    X509_VERIFY_PARAM_set1_host(parameters, host.data(), host.size());
  }
  std::string verdict = X509_verify_cert(context) == 1
                            ? "ok"
                            : X509_verify_cert_error_string(X509_STORE_CTX_get_error(context));
  X509_STORE_CTX_free(context);
  X509_free(leaf);
  X509_STORE_free(store);
  return verdict;
}

}  // namespace scalegate::certs
