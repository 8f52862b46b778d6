workspace(name = "scalegate")

load("//third_party:system.bzl", "link_flags", "zoneinfo")

link_flags(
    name = "pkg_config",
    packages = [
        "absl_btree",
        "absl_strings",
        "absl_time",
        "gtest",
        "gtest_main",
        "openssl",
        "re2",
        "yaml-0.1",
        "yaml-cpp",
    ],
)

zoneinfo(name = "tzdata")
