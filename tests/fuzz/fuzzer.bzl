"""A fuzz target that is also a regression test."""

def fuzzer(name, deps):
    """Builds `<name>_fuzzer.cc`, and runs it on each file in `corpus/<name>/`."""
    native.cc_test(
        name = name + "_fuzzer",
        size = "small",
        srcs = [name + "_fuzzer.cc"],
        args = select({
            ":libfuzzer": [],
            "//conditions:default": ["%s/corpus/%s" % (native.package_name(), name)],
        }),
        data = native.glob(["corpus/%s/*" % name], allow_empty = False),
        linkopts = select({":libfuzzer": ["-fsanitize=fuzzer"], "//conditions:default": []}),
        deps = deps + select({":libfuzzer": [], "//conditions:default": [":replay"]}),
    )
