#include "validation/triggers/grammars/grammar.h"

#include <gtest/gtest.h>

#include "base/duration.h"
#include "base/go_values.h"
#include "base/time_zones/time_zones.h"
#include "scaling/cron.h"
#include "scaling/cron_window.h"
#include "validation/triggers/grammars/address.h"

namespace scalegate::triggers {
namespace {

using Texts = std::initializer_list<std::string_view>;

void Expect(std::string_view type, Texts accepted, Texts refused) {
  const Grammar* grammar = FindGrammar(type);
  ASSERT_NE(grammar, nullptr) << type;
  for (const std::string_view text : accepted)
    EXPECT_FALSE(grammar->Inspect(text)) << type << " refuses " << text;
  for (const std::string_view text : refused)
    EXPECT_TRUE(grammar->Inspect(text)) << type << " accepts " << text;
}

TEST(Grammar, Scalars) {
  Expect("int", {"0", "-0", "-3", "9223372036854775807", "-9223372036854775808"},
         {"1.0", "1e3", "+5", "05", "0x10", "1_000", "null", "\"5\"", "-", "9223372036854775808"});
  Expect("uint32", {"0", "4294967295"}, {"-0", "4294967296"});
  Expect("float", {"1.0", "1e3", "-0", "1E+2", "1e-999"},
         {"+5", "05", ".5", "5.", "1e", "NaN", "Inf", "null", "1e999", "1,5"});
  Expect("nullable-float", {"null", "0.5"}, {"nil"});
  Expect("percentage", {"+5", "05", "-5", "2147483647"}, {"2147483648", "70%", "0.5"});
  Expect("quantity", {"512Mi", "1e3", "Mi", ".", "+.5k"}, {"512MB", "1K", "1 Gi", "Ei"});
  Expect("bool", {"1", "t", "TRUE", "False"}, {"tRUE", "yes", "2"});
  Expect("duration",
         {"+5", "007", "-0", "-0s", "1.5h", ".5s", "5.s", "1h30m", "1\u00b5s", "1\u03bcs",
          "2562047h47m16.854775807s"},
         {"-1", "-1s", "1d", "1.5", "1 s", ".s", "s", "1h30", "2562047h47m16.854775808s",
          "9223372036854775808"});
  Expect("long-duration", {"0", "1w2d", "-1h"}, {"120", "1y"});
}

TEST(Grammar, GoFloats) {
  for (const std::string_view text :
       {"1", "+.5", "5.", "05", "1E3", "1_000", "0x1p-2", "0x_1p0", "-Inf", "infinity", "nan"}) {
    EXPECT_TRUE(ParseGoFloat(text)) << text;
  }
  for (const std::string_view text :
       {"", " 1", "1 ", ".", "1e", "0x10", "1__0", "_1", "1_.5", "+nan", "1e999", "5k", "--1"}) {
    EXPECT_FALSE(ParseGoFloat(text)) << text;
  }
}

TEST(Grammar, Lists) {
  Expect("int-ranges", {"1, 2,9-3", "1 - 2"}, {"-1", "1,", "1-2-3", "01", "+1"});
  Expect("kafka-partitions", {"+1, 02,9 - 3", "2147483647"}, {"-1", "1,", "1-2-3", "2147483648"});
  Expect("map", {"a=b,c=d", "=", "a="}, {"a", "a=b=c", "a=b,"});
  Expect("kafka-version", {"3.9.0", "0.10.2.0", "1.0.18446744073709551615"},
         {"3.9", "0.10.2", "1.0.0.0", "v1.0.0", "1.0.18446744073709551616"});
  Expect("label-selector",
         {"a", "!a", "a=", "a == b , c!=d", "x.io/a in (b,c)", "a notin ()", "a>1", "a in (b,)"},
         {"a,", ",a", "a b", "a in b", "a=b=c", "!a=b", "a>-1", "a>x", "X.io/a", "a=-b", "a in (b"});
}

TEST(Grammar, Urls) {
  Expect(
      "request-uri",
      {"https://a:1/b?c=%", "host:9443", "/admin", "*", "http://[::1]:80", "http://u:p@a", "http://a:/b c"},
      {"a.example.com", "http://a b", "http://a:port", "http://a/%zz", "http://a/\x01", ":80", "10.0.0.1:80",
       "http://[::1", "http://u^@a"});
  Expect("url", {"http://a", "a:9090"}, {"a", "/a", "http://"});
  Expect("url-query", {"a=1&b", "a=%41"}, {"a=1;b=2", "a=%4"});
  Expect("sqs-queue", {"orders", "https://a/1/orders", "https://a/1%2Forders"},
         {"https://a/orders", "https://a/1/", "arn:aws:sqs:r:1:orders"});
  Expect("artemis-template", {R"(http://a/read/d:broker="b",address="a",queue="q"/Count)"},
         {"http://a/read/d:broker=b,address=a,queue=q/Count",
          R"(http://a/read/d:broker="b",address="",queue="q"/Count)"});
}

TEST(Grammar, Patterns) {
  Expect("regex", {"^a-.*$", "(?<n>a)", "(?P<n>a)", "\\p{Letter}", "(a{100}){10}"},
         {"(", "*a", "(?=a)", "(?<!a)b", "(a)\\1", "a{1001}"});
  Expect("glob", {"**/*.{a,b}", "[!a-z]", "[abc]", "\\[", "{a"}, {"[a", "[]", "[z-a]", "[a-cd]"});
}

TEST(Grammar, Cron) {
  Expect("cron",
         {"0 8 * * *", "*/5 0-23/2 ? jan-DEC mon,Fri", "+5 08 30 2 ,", "*-x-y * * * *", "5/100 * * * *",
          "TZ=UTC 0 8 * * *", "CRON_TZ= 0 8 * * *", "0\t8\u00a0* * *"},
         {"@daily", "0 0 8 * * *", "0 8 * *", "60 * * * *", "-5 * * * *", "* * 0 * *", "* * * * 7",
          "* * * * SAT-SUN", "* * L * *", "* * * * monday", "*/0 * * * *", "*/ * * * *", "1/2/3 * * * *",
          "1-2-3 * * * *", "TZ=Mars 0 8 * * *", "TZ=UTC"});
  Expect("time-zone", {"UTC", "Local", "Etc/GMT+5", "Asia/Calcutta", "EST"},
         {"utc", "europe/paris", "PST", "UTC+2", "Europe"});
}

TEST(Grammar, FindsEveryListedTimeZone) {
  for (const ZoneFile& zone : ZoneFiles()) EXPECT_FALSE(scaling::DiagnoseTimeZone(zone.name)) << zone.name;
  EXPECT_GT(ZoneFiles().size(), 500);
}

TEST(Grammar, OlderParsers) {
  Expect("go-int", {"05", "+5", "-0"}, {"", " 5", "5.0", "1_000"});
  Expect("go-uint32", {"05", "4294967295"}, {"", "+5", "-0", "4294967296"});
  Expect("json-bool", {"true", "false"}, {"True", "1", "t"});
  Expect("go-ranges", {"1,+2,03-4"}, {"1, 2", "1,", "-1", "1-2-3", "2147483648"});
}

TEST(Grammar, RespellsWhatAnotherReleaseTakes) {
  EXPECT_EQ(FindGrammar("int")->Respell("+05"), "5");
  EXPECT_EQ(FindGrammar("float")->Respell(".5"), "0.5");
  EXPECT_EQ(FindGrammar("go-int")->Respell(" 60\n"), "60");
  EXPECT_EQ(FindGrammar("json-bool")->Respell("True"), "true");
  for (const std::string_view text : Texts{"5.5", "five", "09007199254740993"})
    EXPECT_FALSE(FindGrammar("int")->Respell(text)) << text;
  EXPECT_FALSE(FindGrammar("float")->Respell("NaN"));
}

TEST(Grammar, Addresses) {
  const auto expect = [](AddressForm form, Texts accepted, Texts refused) {
    for (const std::string_view text : accepted) EXPECT_FALSE(DiagnoseAddress(text, form)) << text;
    for (const std::string_view text : refused) EXPECT_TRUE(DiagnoseAddress(text, form)) << text;
  };
  expect(AddressForm::kUrl, {"http://a.b", "HTTPS://u:p@[::1]:9/x?y", "${URL}"},
         {"a.b:9090", "a.b", "tcp://a.b", "http://", "http://a b"});
  expect(AddressForm::kAnyUrl, {"ssl://a.b:8529"}, {"a.b:8529"});
  expect(AddressForm::kHost, {"a.b", "a.b:1", "::1"}, {"http://a.b"});
  expect(AddressForm::kHostPort, {"a.b:1", "[::1]:6379", "a.b:redis", "/run/redis.sock"},
         {"a.b", "a.b:", "[::1]", "::1", "a.b:65536", "redis://a.b:1"});
  expect(AddressForm::kGrpc, {"a.b", "dns:///a.b:1", "unix:///run/s"}, {"https://a.b:1"});
}

TEST(Grammar, BareHostNames) {
  for (const std::string_view address :
       Texts{"mq", "mq:5672", "amqp://u:p@mq/a.b", "dns:///mq:1", "http://mq?a.b"})
    EXPECT_EQ(HostOf(address), "mq") << address;
  EXPECT_TRUE(IsBareName("mq"));
  for (const std::string_view address :
       Texts{"", "mq.shop", "mq.", "10.0.0.1:1", "[fd00::1]:1", "fd00::1", "localhost:1", "unix:mq",
             "/run/mq", "${MQ}", "amqp://u:p/w@mq.shop"})
    EXPECT_FALSE(IsBareName(HostOf(address))) << address;
}

TEST(Grammar, LoopbackHosts) {
  for (const std::string_view address : Texts{"LocalHost", "http://u:p@localhost:1/a", "127.0.0.1:1",
                                              "dns:///127.1.2.3", "[::1]:1", "0.0.0.0:1"})
    EXPECT_TRUE(IsLoopback(HostOf(address))) << address;
  for (const std::string_view address : Texts{"", "localhost.example.com", "http://a.b/localhost",
                                              "http://localhost:p@a.b", "127.a.b", "[::10]:1"})
    EXPECT_FALSE(IsLoopback(HostOf(address))) << address;
}

TEST(Grammar, CronWindows) {
  const auto repeat = [](std::string_view start, std::string_view end) -> std::string {
    const auto edge =
        scaling::FindRepeatedEdge(scaling::ParseCron(start).value(), scaling::ParseCron(end).value());
    return edge ? (edge->is_end ? "ends " : "starts ") + edge->first + ", " + edge->second : "";
  };
  EXPECT_EQ(repeat("0 7 * * 1-5", "0 20 * * *"), "ends Friday 20:00, Saturday 20:00");
  EXPECT_EQ(repeat("0 8 * * *", "0 18 * * FRI"), "starts Monday 08:00, Tuesday 08:00");
  EXPECT_EQ(repeat("0 0 31 * *", "0 0 1 * *"), "ends 1 February 00:00, 1 March 00:00");
  EXPECT_EQ(repeat("0 8 1 * MON", "0 9 * * MON"), "starts 1 February 08:00, 5 February 08:00");
  EXPECT_EQ(repeat("0 22 * * 1-5", "0 6 * * 2-6"), "");
  EXPECT_EQ(repeat("0 7 * * 1", "0 20 * * 5"), "");
  EXPECT_EQ(repeat("0 0 * * 1-5", "0 0 * * 2-6"), "");
  EXPECT_EQ(repeat("0/10 * * * *", "5/10 * * * *"), "");
  EXPECT_EQ(repeat("* 8,9 * * *", "* 18 * * *"), "");
  EXPECT_EQ(repeat("0 0 28 * *", "0 0 2 * *"), "");
}

}  // namespace
}  // namespace scalegate::triggers
