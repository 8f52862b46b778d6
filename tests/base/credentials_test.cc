#include "base/credentials.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Credentials, AreSuspectedInAnAddressEvenIfItIsBroken) {
  for (const char* text :
       {"amqp://app:pw@mq", "amqp://app:pw", "app:pw@tcp(db)", "https://a/?sig=1", "Server=a;Password=b"})
    EXPECT_TRUE(MayHoldCredential(text)) << text;
  for (const char* text :
       {"http://prometheus:9090/a:b", "http://[::1]:9090", "http://a:1,http://b:2", "kafka:9092"})
    EXPECT_FALSE(MayHoldCredential(text)) << text;
}

}  // namespace
}  // namespace scalegate
