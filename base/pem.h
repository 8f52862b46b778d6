#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <openssl/types.h>

// PEM text as OpenSSL objects, for both ends of TLS. An encrypted block counts as unreadable.
namespace scalegate {

using X509Pointer = std::unique_ptr<X509, void (*)(X509*)>;
using KeyPointer = std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)>;

// Those before the first that cannot be read. Sets `is_damaged` if there is such a one.
std::vector<X509Pointer> ReadPemCertificates(std::string_view pem, bool* is_damaged = nullptr);

// Null if there is none.
KeyPointer ReadPemKey(std::string_view pem);

}  // namespace scalegate
