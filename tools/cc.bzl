"""Macros for the project's tests and embedded data."""

def unit_test(name, srcs = None, deps = [], size = "small", **attributes):
    """A GoogleTest binary, built from `<name>.cc` unless `srcs` is given."""
    native.cc_test(
        name = name,
        srcs = srcs or [name + ".cc"],
        deps = deps + ["//third_party:gtest_main"],
        size = size,
        **attributes
    )

def embedded_text(name, src, function, **attributes):
    """A library that defines `std::string_view <function>()`, which returns the text of `src`."""
    native.genrule(
        name = name + "_source",
        srcs = [src],
        outs = [name + "_embedded.cc"],
        cmd = "$(location //tools:embed.sh) %s $< > $@" % function,
        tools = ["//tools:embed.sh"],
    )
    native.cc_library(name = name, srcs = [name + "_embedded.cc"], **attributes)
