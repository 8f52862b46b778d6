// The value formats that one scaler or vendor has to itself.

#include <algorithm>

#include "base/base64.h"
#include "base/duration.h"
#include "base/go_values.h"
#include "base/text.h"
#include "document/json/json.h"
#include "validation/triggers/grammars/go_url.h"
#include "validation/triggers/grammars/grammar.h"

namespace scalegate::triggers {
namespace {

constexpr size_t kNpos = std::string_view::npos;

template <char kSeparator, int kCount>
bool Has(std::string_view text) {
  return std::ranges::count(text, kSeparator) == kCount;
}

bool IsKafkaPartitions(std::string_view text) {
  const auto is_partition = [](std::string_view end) {
    return ParseInteger(Trim(end)).value_or(INT64_MAX) <= INT32_MAX;
  };
  return std::ranges::all_of(Split(text, ','), [&](std::string_view piece) {
    const auto ends = Split(piece, '-');
    return ends.size() <= 2 && std::ranges::all_of(ends, is_partition);
  });
}

bool IsUint64(std::string_view digits) {
  constexpr std::string_view kMax = "18446744073709551615";
  if (digits.empty() || !std::ranges::all_of(digits, IsDigit)) return false;
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits.size() < kMax.size() || (digits.size() == kMax.size() && digits <= kMax);
}

bool IsKafkaVersion(std::string_view text) {
  const auto parts = Split(text, '.');
  const bool shaped = text.starts_with('0') ? parts.size() == 4 && parts[0] == "0" : parts.size() == 3;
  return shaped && std::ranges::all_of(parts, IsUint64);
}

// What is not a URL is taken for a queue's name.
bool IsSqsQueue(std::string_view text) {
  const auto url = ParseRequestUri(text);
  return !url || (Has<'/', 2>(url->path) && !url->path.ends_with('/'));
}

bool IsCloudWatchUnit(std::string_view text) {
  constexpr std::string_view kPlain[] = {"Seconds", "Microseconds", "Milliseconds", "Percent", "None"};
  constexpr std::string_view kAlsoPerSecond[] = {"Count",     "Bytes",     "Kilobytes", "Megabytes",
                                                 "Gigabytes", "Terabytes", "Bits",      "Kilobits",
                                                 "Megabits",  "Gigabits",  "Terabits"};
  if (std::ranges::count(kPlain, text) > 0) return true;
  if (text.ends_with("/Second")) text = text.substr(0, text.rfind('/'));
  return std::ranges::count(kAlsoPerSecond, text) > 0;
}

bool IsDynamoDbNames(std::string_view text) {
  const auto names = ParseJson(std::string(text));
  return names && !names->members().empty() && std::ranges::all_of(names->members(), [](const Member& name) {
           return name.value.is_string() || name.value.is_null();
         });
}

bool IsDynamoDbValue(const Value& value);

bool IsDynamoDbValueMap(const Value& map) {
  return map.is_object() && std::ranges::all_of(map.members(), IsDynamoDbValue, &Member::value);
}

// KEDA reads whichever key of the object comes first at random, so one that works is enough.
bool IsDynamoDbValue(const Value& value) {
  if (value.is_object() && value.members().empty()) return true;
  return std::ranges::any_of(value.members(), [](const Member& typed) {
    if (typed.key == "S" || typed.key == "N" || typed.key == "B") return typed.value.is_string();
    if (typed.key == "BOOL") return typed.value.boolean().has_value();
    if (typed.key == "L")
      return typed.value.is_array() && std::ranges::all_of(typed.value.items(), IsDynamoDbValue);
    return typed.key == "M" ? IsDynamoDbValueMap(typed.value) : typed.key == "NULL";
  });
}

bool IsDynamoDbValues(std::string_view text) {
  const auto values = ParseJson(std::string(text));
  return values && (values->is_null() || IsDynamoDbValueMap(*values));
}

bool IsStorageConnection(std::string_view text, std::string_view endpoint_key) {
  while (text.ends_with(';')) text.remove_suffix(1);
  bool has_account = false;
  bool has_endpoint = false;
  bool has_signature = false;
  std::optional<std::string_view> account_key;
  for (const std::string_view piece : Split(text, ';')) {
    const size_t equals = piece.find('=');
    if (equals == kNpos) return false;
    const std::string_view key = piece.substr(0, equals);
    has_account |= key == "AccountName";
    has_endpoint |= key == endpoint_key;
    has_signature |= key == "SharedAccessSignature";
    if (key == "AccountKey") account_key = piece.substr(equals + 1);
  }
  if (has_account && account_key) return DecodeBase64(*account_key).has_value();
  return (has_account || has_endpoint) && has_signature;
}

// Removes one character, or an escaped one, and returns it.
char32_t TakeGlobCharacter(std::string_view& text) {
  if (text.size() > 1 && text.front() == '\\') text.remove_prefix(1);
  return TakeCodePoint(text);
}

// After its `[`: `a-z]` or `abc]`, never a mix of the two.
bool TakeGlobClass(std::string_view& text) {
  if (text.starts_with('!')) text.remove_prefix(1);
  if (text.empty()) return false;
  std::string_view range = text;
  if (const char32_t low = TakeCodePoint(range); range.starts_with('-')) {
    text = range.substr(1);
    if (text.empty() || TakeCodePoint(text) < low) return false;
  } else {
    if (text.starts_with(']')) return false;
    while (!text.empty() && !text.starts_with(']')) TakeGlobCharacter(text);
  }
  return !text.empty() && TakeCodePoint(text) == ']';
}

// In gobwas/glob only a character class can be malformed.
bool IsGlob(std::string_view text) {
  while (!text.empty()) {
    const bool opens_class = text.starts_with('[');
    TakeGlobCharacter(text);
    if (opens_class && !TakeGlobClass(text)) return false;
  }
  return true;
}

// Whether a Jolokia path such as `/read/domain:a=1,b=2/Size` gives each of the keys a value.
bool NamesMBean(std::string_view path, std::initializer_list<std::string_view> keys) {
  const size_t colon = path.find(':');
  if (colon == kNpos) return false;
  path.remove_prefix(colon + 1);
  std::string properties(path.substr(0, path.find_first_of(":/")));
  std::ranges::replace(properties, ',', '&');
  const Query query = ParseQuery(properties);
  return !query.malformed && std::ranges::all_of(keys, [&](std::string_view key) {
    const std::string* value = query.Find(key);
    return value != nullptr && !value->empty();
  });
}

bool IsActiveMqTemplate(std::string_view text) {
  const auto url = ParseRequestUri(text);
  return url && NamesMBean(url->path, {"brokerName", "destinationName"});
}

bool IsArtemisTemplate(std::string_view text) {
  const auto url = ParseRequestUri(text);
  if (!url) return false;
  std::string path;  // Without any `""`.
  for (std::string_view rest = url->raw_path; !rest.empty();) {
    const bool empty_quotes = rest.starts_with("\"\"");
    if (!empty_quotes) path += rest.front();
    rest.remove_prefix(empty_quotes ? 2 : 1);
  }
  return NamesMBean(path, {"broker", "address", "queue"});
}

bool IsHostAndPort(std::string_view text) {
  return Has<':', 1>(text) && ParseInteger(text.substr(text.find(':') + 1));
}

bool IsDatadogQuery(std::string_view text) {
  return std::ranges::any_of(Split(text, '\n'),
                             [](std::string_view line) { return line.find('}', line.find('{')) != kNpos; });
}

bool ContainsHttpUrl(std::string_view text) {
  const auto is_host = [](char c) { return IsAlphanumeric(c) || c == '-' || c == '_' || c == '.'; };
  for (size_t at = text.find("://"); at != kNpos && at + 4 < text.size(); at = text.find("://", at + 1)) {
    const std::string_view before = text.substr(0, at);
    if ((before.ends_with("http") || before.ends_with("https")) && is_host(text[at + 3]) &&
        is_host(text[at + 4]))
      return true;
  }
  return false;
}

constexpr std::string_view kStorageConnectionFix =
    "copy it from the storage account: it needs AccountName and a base64 AccountKey, or a "
    "SharedAccessSignature";

constexpr Grammar kGrammars[] = {
    {.name = "kafka-partitions",
     .noun = "a list of partitions and ranges",
     .fix = R"(write it like "1,2,10-20")",
     .accepts = IsKafkaPartitions,
     .hand_written = "go-ranges"},
    {.name = "kafka-version",
     .noun = "a Kafka version",
     .fix = R"(write it like "3.9.0" or "0.10.2.0")",
     .accepts = IsKafkaVersion},
    {.name = "sqs-queue",
     .noun = "a queue's URL or name",
     .fix = R"(write it like "https://sqs.eu-west-1.amazonaws.com/111122223333/orders" or "orders")",
     .accepts = IsSqsQueue},
    {.name = "cloudwatch-unit",
     .noun = "a CloudWatch unit",
     .fix = R"(write it like "Count", "Percent", "Seconds", "Kilobytes" or "Bytes/Second")",
     .accepts = IsCloudWatchUnit},
    {.name = "dynamodb-names",
     .noun = "a JSON object of attribute names",
     .fix = R"(write it like {"#k": "status"})",
     .accepts = IsDynamoDbNames},
    {.name = "dynamodb-values",
     .noun = "a JSON object of typed attribute values",
     .fix = R"(write it like {":k": {"S": "new"}}, with the types S, N, B, BOOL, NULL, L and M)",
     .accepts = IsDynamoDbValues},
    {.name = "azure-queue-connection",
     .noun = "a storage connection string",
     .fix = kStorageConnectionFix,
     .accepts = [](std::string_view text) { return IsStorageConnection(text, "QueueEndpoint"); }},
    {.name = "azure-blob-connection",
     .noun = "a storage connection string",
     .fix = kStorageConnectionFix,
     .accepts = [](std::string_view text) { return IsStorageConnection(text, "BlobEndpoint"); }},
    {.name = "azure-tenant",
     .noun = "a tenant's id or domain",
     .fix = "use only letters, digits, dots and hyphens",
     .accepts =
         [](std::string_view text) {
           return std::ranges::all_of(text, [](char c) { return IsAlphanumeric(c) || c == '.' || c == '-'; });
         }},
    {.name = "azure-resource",
     .noun = "a provider/type/name path",
     .fix = R"(write it like "Microsoft.ServiceBus/namespaces/orders")",
     .accepts = Has<'/', 2>},
    {.name = "azure-organization",
     .diagnose = [](std::string_view text) -> std::optional<Flaw> {
       if (!text.ends_with('/')) return std::nullopt;
       return Flaw{"ends with a slash, which KEDA refuses", "remove the slash"};
     }},
    {.name = "hours-minutes",
     .noun = "an hh:mm interval",
     .fix = R"(write it like "0:05")",
     .accepts = Has<':', 1>},
    {.name = "hours-minutes-seconds",
     .noun = "an hh:mm:ss interval",
     .fix = R"(write it like "0:05:00")",
     .accepts = Has<':', 2>},
    {.name = "seconds-only",
     .noun = "an interval below a minute",
     .fix = R"(write it like "0:00:30")",
     .accepts =
         [](std::string_view text) {
           const std::vector<std::string_view> parts = Split(text, ':');
           return parts.size() == 3 && ParseInteger(parts[0]) == 0 && ParseInteger(parts[1]) == 0 &&
                  ParseInteger(parts[2]) < 60;
         }},
    {.name = "aws-namespace",
     .noun = "the namespace of an AWS service",
     .fix = R"(write it like "AWS/SQS")",
     .accepts = [](std::string_view text) { return text.starts_with("AWS/"); }},
    {.name = "http-url",
     .noun = "an HTTP URL",
     .fix = R"(start it with "http://" or "https://")",
     .accepts =
         [](std::string_view text) { return text.starts_with("http://") || text.starts_with("https://"); }},
    {.name = "glob",
     .noun = "a glob pattern",
     .fix = "write each class like [abc] or [a-z], and a literal bracket as \\[",
     .accepts = IsGlob},
    {.name = "activemq-template",
     .noun = "a URL that names the broker and the queue",
     .fix = "end its path like /read/org.apache.activemq:brokerName=BROKER,destinationName=QUEUE/QueueSize",
     .accepts = IsActiveMqTemplate},
    {.name = "artemis-template",
     .noun = "a URL that names the broker, the address and the queue",
     .fix =
         R"(end its path like /read/org.apache.activemq.artemis:broker="B",address="A",queue="Q"/MessageCount, quotes included)",
     .accepts = IsArtemisTemplate},
    {.name = "host-port",
     .noun = "a host:port pair",
     .fix = R"(write it like "db.example.com:9042")",
     .accepts = IsHostAndPort,
     .hand_written = "ends-in-port"},
    {.name = "ends-in-port",
     .noun = "a host:port pair",
     .fix = R"(write it like "db.example.com:9042")",
     .accepts =
         [](std::string_view text) { return ParseInteger(text.substr(text.rfind(':') + 1)).has_value(); }},
    {.name = "temporal-name",
     .noun = "a name that KEDA can put into a query",
     .fix = "use only letters, digits and -_./:",
     .accepts =
         [](std::string_view text) {
           return std::ranges::all_of(
               text, [](char c) { return IsAlphanumeric(c) || std::string_view("-_./:").find(c) != kNpos; });
         }},
    {.name = "datadog-query",
     .noun = "a query with a scope",
     .fix = "add a scope in braces, such as {*}",
     .accepts = IsDatadogQuery},
    {.name = "pem",
     .noun = "PEM",
     .fix = "give the whole text, from its -----BEGIN line to its -----END line",
     .accepts =
         [](std::string_view text) { return text.find("\n-----END ", text.find("-----BEGIN ")) != kNpos; }},
    {.name = "long-duration",
     .noun = "a duration",
     .fix = R"(write it like "90m", "2h" or "7d")",
     .accepts = [](std::string_view text) { return ParseGoDuration(text, /*with_days=*/true).has_value(); }},
    {.name = "solace-urls",
     .noun = "a list of HTTP URLs",
     .fix = R"(write it like "https://a.example.com:943,https://b.example.com:943")",
     .accepts = [](std::string_view text) { return std::ranges::all_of(Split(text, ','), ContainsHttpUrl); }},
    {.name = "solace-client-name",
     .diagnose = [](std::string_view text) -> std::optional<Flaw> {
       if (Has<'*', 0>(text)) return std::nullopt;
       return Flaw{"has a wildcard, which KEDA refuses",
                   R"(remove the "*": KEDA already matches any name that contains the text)"};
     }},
};

}  // namespace

std::span<const Grammar> ScalerGrammars() { return kGrammars; }

}  // namespace scalegate::triggers
