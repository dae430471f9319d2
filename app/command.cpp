#include "app/command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "app/limits.hpp"
#include "app/server.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/shared_options.hpp"

namespace tiecast::app {
namespace {

bool open_browser(std::string address) {
#ifdef __APPLE__
  std::string program = "open";
#else
  std::string program = "xdg-open";
#endif
  char* const words[] = {program.data(), address.data(), nullptr};
  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    ::posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  // In a group of its own, so that Ctrl-C here does not close the browser.
  posix_spawnattr_t apart;
  ::posix_spawnattr_init(&apart);
  ::posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const bool started = ::posix_spawnp(&child, words[0], &streams, &apart, words, environ) == 0;
  ::posix_spawnattr_destroy(&apart);
  ::posix_spawn_file_actions_destroy(&streams);
  if (started) std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
  return started;
}

Arguments given_options(const Values& values, FunctionRef<bool(const OptionSpec&)> wanted) {
  Arguments arguments;
  for (const OptionSpec& spec : values.specs()) {
    if (values.given(spec.name) && wanted(spec)) arguments[spec.name] = values.texts(spec.name);
  }
  return arguments;
}

Result run_app(Call& call) {
  const Values& values = call.values;
  if (values.given("model")) {
    require_one_source(values);
    refuse_fitted_options(values);
  }
  // A mistyped method is refused before the server starts.
  fit_options_of(call);
  Session session(
      given_options(values,
                    [](const OptionSpec& spec) {
                      return spec.group != "The app" &&
                             !is_one_of(spec.name, "files model thesaurus");
                    }),
      given_options(
          values, [](const OptionSpec& spec) { return is_one_of(spec.name, "threads base-url"); }),
      values.get<std::uintmax_t>("upload-limit") * kMegabyte);
  const Server server(session, values.get<int>("port"));
  const std::vector<std::string> paths = values.texts(values.given("model") ? "model" : "files");
  if (!paths.empty()) session.open(paths, values.text("thesaurus"));
  if (paths.empty() && values.given("thesaurus"))
    throw UsageError(message("{} needs files to correct.", option("thesaurus")));

  Output out(stdout, "standard output");
  out.write(server.address() + '\n');
  out.close();
  const bool opened = !values.flag("no-browser") && open_browser(server.address());
  call.context.note(fmt::format("{} Stop it with Ctrl-C, or with Quit in the app.",
                                opened ? "The app is opening in your browser, at that address."
                                       : "Open that address in a browser on this machine."));
  while (!server.quitting() && (call.context.stop == nullptr || !*call.context.stop))
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  session.close();
  return {.summary = [] { return Json::object(); }};
}

Command declare_app() {
  OptionSpecs reading = joined({model_options(), input_options(false)});
  std::erase_if(reading,
                [](const OptionSpec& spec) { return is_one_of(spec.name, "unit list-merges"); });
  return {
      "app", "Do it all in a browser, on this machine", R"(
tiecast app
tiecast app savedrecs.txt --since 2015
tiecast app --model field.tiecast --port 8765 --no-browser)",
      joined({group("The app",
                    {{"port", takes::whole(0, 65535), "The port to listen on; 0 takes a free one",
                      "0"},
                     {"no-browser", takes::nothing(), "Only print the address"},
                     OptionSpec("upload-limit", takes::whole(1, 1e6),
                                "The megabytes that uploaded files may have together",
                                std::to_string(kDefaultUploadMegabytes))
                         .shown_as("MB"),
                     OptionSpec("base-url", takes::text(), "The address of OpenAlex, for fetching")
                         .shown_as("URL")}),
              reading, general_options()}),
      run_app};
}

}  // namespace

const Command& app_command() {
  static const Command command = declare_app();
  return command;
}

}  // namespace tiecast::app
