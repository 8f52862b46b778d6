#pragma once

#include "base/result.h"
#include "cli/usage/command.h"
#include "validation/triggers/catalog/catalog.h"

// Options that several commands share.
namespace scalegate::cli {

Option CatalogOption();
// The built-in catalog, extended with each --catalog file. An error's message names the file and the line.
Result<triggers::ScalerCatalog> LoadCatalog(const Arguments& arguments);

Option KubeconfigOption();
Option ContextOption();

// The value of an option that names a namespace.
Result<std::string> GetNamespace(const Arguments& arguments, const std::string& option);

}  // namespace scalegate::cli
