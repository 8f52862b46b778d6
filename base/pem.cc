#include "base/pem.h"

#include <openssl/err.h>
#include <openssl/pem.h>

namespace scalegate {
namespace {

using Bio = std::unique_ptr<BIO, decltype(&BIO_free)>;

Bio Open(std::string_view text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free};
}

// Without it, an encrypted block makes OpenSSL ask on the terminal.
int NoPassword(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; }

}  // namespace

std::vector<X509Pointer> ReadPemCertificates(std::string_view pem, bool* is_damaged) {
  const Bio source = Open(pem);
  std::vector<X509Pointer> certificates;
  while (X509* next = PEM_read_bio_X509(source.get(), nullptr, NoPassword, nullptr)) {
    certificates.emplace_back(next, X509_free);
  }
  // OpenSSL reports the end of the text as this error.
  if (is_damaged != nullptr) *is_damaged = ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE;
  ERR_clear_error();
  return certificates;
}

KeyPointer ReadPemKey(std::string_view pem) {
  return {PEM_read_bio_PrivateKey(Open(pem).get(), nullptr, NoPassword, nullptr), EVP_PKEY_free};
}

}  // namespace scalegate
