#pragma once

#include <string_view>

// What the catalog cannot declare, in one file for each family of scalers. An entry asks for one by `check:`.
namespace scalegate::triggers {

class Trigger;

void CheckApacheKafka(Trigger& trigger);
void CheckCloudWatch(Trigger& trigger);
void CheckCronWindow(Trigger& trigger);
void CheckDatadog(Trigger& trigger);
void CheckKafka(Trigger& trigger);
void CheckRabbitMq(Trigger& trigger);
void CheckRedis(Trigger& trigger);
void CheckResource(Trigger& trigger);
void CheckSumoLogic(Trigger& trigger);

struct NamedCheck {
  std::string_view name;
  void (*run)(Trigger&);
  std::string_view parameters;  // Those that it reads, which the entry must therefore have.
};

inline constexpr NamedCheck kChecks[] = {
    {"apache-kafka", CheckApacheKafka, "sasl tls"},
    {"aws-cloudwatch", CheckCloudWatch,
     "expression dimensionName dimensionValue metricStatPeriod metricCollectionTime"},
    {"cron", CheckCronWindow, "start end"},
    {"datadog", CheckDatadog, "type"},
    {"kafka", CheckKafka, "sasl tls"},
    {"rabbitmq", CheckRabbitMq,
     "host protocol mode queueLength timeout useRegex excludeUnacknowledged workloadIdentityResource "
     "oauthTokenURI"},
    {"redis", CheckRedis, "address host port"},
    {"resource", CheckResource, "value containerName"},
    {"sumologic", CheckSumoLogic, "queryType query resultQueryRowID"},
};

}  // namespace scalegate::triggers
