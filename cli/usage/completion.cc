#include "cli/usage/completion.h"

#include <ostream>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "base/wording.h"
#include "report/layout.h"

namespace scalegate::cli {
namespace {

std::vector<std::string> Shells() { return {"bash", "zsh", "fish"}; }

bool IsPath(std::string_view name) { return name == "FILE" || name == "DIR" || name == "PATH"; }

std::string Suggestions(const Operands& operands) {
  return operands.suggestions != nullptr ? absl::StrJoin(operands.suggestions(), " ") : "";
}

// What bash does to complete one value.
std::string BashAction(std::string_view value_name, std::string_view words) {
  return IsPath(value_name) ? "paths=1" : fmt::format("words='{}'", words);
}

std::string BashCase(const Command& command) {
  std::string values;
  std::string names = "--help";
  for (const Option& option : command.options) {
    names += fmt::format(" --{}", option.name);
    if (option.value_name.empty()) continue;
    values += fmt::format("        --{}{}:*) {} ;;\n", option.name,
                          option.letter != '\0' ? fmt::format(":* | -{}", option.letter) : "",
                          BashAction(option.value_name, report::Join(option.choices, " ")));
  }
  return fmt::format(
      "    {})\n      case $previous:$current in\n{}        *:-*) words='{}' ;;\n        *) {} ;;\n"
      "      esac ;;\n",
      command.name, values, names, BashAction(command.operands.name, Suggestions(command.operands)));
}

std::string Bash(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += fmt::format("{} ", command.name);
    cases += BashCase(command);
  }
  return fmt::format(R"sh(_scalegate() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} command='' words='' paths=''
  # bash splits --name=value into three words.
  if [[ $current == '=' ]]; then current=''; elif [[ $previous == '=' ]]; then previous=${{COMP_WORDS[COMP_CWORD-2]}}; fi
  if ((COMP_CWORD > 1)); then command=${{COMP_WORDS[1]}}; fi
  case $command in
    '') words='{}--help --version' ;;
{}  esac
  if [[ -n $paths ]]; then
    local IFS=$'\n'
    COMPREPLY=($(compgen -f -- "$current"))
  else
    COMPREPLY=($(compgen -W "$words" -- "$current"))
  fi
}}
complete -o filenames -F _scalegate scalegate kubectl-scalegate
)sh",
                     names, cases);
}

// In single quotes, where fish reads only these two escapes.
std::string FishQuote(std::string_view text) {
  return "'" + absl::StrReplaceAll(std::string(text), {{"'", "\\'"}, {"\\", "\\\\"}}) + "'";
}

std::string Fish(std::span<const Command> commands) {
  std::string script = "complete -c scalegate -f\n";
  for (const Command& command : commands) {
    script += fmt::format("complete -c scalegate -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          FishQuote(command.summary));
    const std::string within =
        fmt::format("complete -c scalegate -n '__fish_seen_subcommand_from {}'", command.name);
    if (IsPath(command.operands.name)) script += within + " -F\n";
    if (command.operands.suggestions != nullptr)
      script += fmt::format("{} -a '{}'\n", within, Suggestions(command.operands));
    for (const Option& option : command.options) {
      script += fmt::format("{} -l {} -d {}", within, option.name, FishQuote(option.help));
      if (option.letter != '\0') script += fmt::format(" -s {}", option.letter);
      if (!option.value_name.empty())
        script += IsPath(option.value_name) ? " -r -F"
                                            : fmt::format(" -x -a '{}'", report::Join(option.choices, " "));
      script += '\n';
    }
  }
  return script;
}

Exit PrintScript(std::span<const Command> commands, std::string_view shell, const Console& console) {
  if (shell != "bash" && shell != "zsh" && shell != "fish")
    return console.Fail(fmt::format("there is no completion for {}; use bash, zsh or fish", Quote(shell)));
  if (shell == "zsh") {
    console.out << "(( $+functions[compdef] )) || { autoload -U compinit && compinit; }\n"
                   "autoload -U bashcompinit && bashcompinit\n";
  }
  console.out << (shell == "fish" ? Fish(commands) : Bash(commands));
  return Exit::kOk;
}

}  // namespace

Command CompletionCommand(const std::vector<Command>& commands) {
  const auto shell = std::make_shared<std::vector<std::string>>();
  return {
      .name = "completion",
      .summary = "Print a script that completes commands, options, rules and scalers",
      .examples =
          "# In ~/.bashrc; in ~/.zshrc, say zsh\n"
          "source <(scalegate completion bash)\n"
          "# For fish\n"
          "scalegate completion fish > ~/.config/fish/completions/scalegate.fish",
      .operands = {.name = "SHELL",
                   .help = "bash, zsh or fish",
                   .required = true,
                   .suggestions = Shells,
                   .into = shell.get()},
      .run = [shell,
              &commands](const Console& console) { return PrintScript(commands, shell->front(), console); },
  };
}

}  // namespace scalegate::cli
