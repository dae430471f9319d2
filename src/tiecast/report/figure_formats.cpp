// librsvg runs as a program. Linked, it would have every command load some fifty libraries, among
// them X11's, which a server or a container often lacks.

#include "tiecast/report/figure_formats.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>

#include "tiecast/base/error.hpp"
#include "tiecast/files/output.hpp"

namespace tiecast::report {
namespace {

using ScratchFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

ScratchFile scratch_file(std::string_view content) {
  ScratchFile file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    fail_to_write("a temporary file");
  }
  return file;
}

}  // namespace

std::string figure_file(std::string_view svg, std::string_view format) {
  if (format == "svg") return std::string(svg);
  if (format != "pdf" && format != "png") {
    throw UsageError(fmt::format("a figure can be svg, pdf or png, and not \"{}\".", format));
  }
  const ScratchFile in = scratch_file(svg);
  const ScratchFile out = scratch_file("");
  std::string program = "rsvg-convert";
  std::string kind = fmt::format("-f{}", format);
  // An SVG has 96 pixels to the inch.
  std::string zoom = fmt::format("-z{}", format == "png" ? 300.0 / 96 : 1);
  char* const words[] = {program.data(), kind.data(), zoom.data(), nullptr};

  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  ::posix_spawn_file_actions_adddup2(&streams, ::fileno(in.get()), STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&streams, ::fileno(out.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, words[0], &streams, nullptr, words, environ);
  ::posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) {
    throw InputError(
        "PDF and PNG figures need the program rsvg-convert. Install librsvg2-bin on Debian or "
        "Ubuntu, or librsvg with conda, or take the figure as SVG.");
  }
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  const int descriptor = ::fileno(out.get());
  std::string bytes(::lseek(descriptor, 0, SEEK_END), '\0');
  if (status != 0 || bytes.empty() ||
      ::pread(descriptor, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
    throw InputError(fmt::format("rsvg-convert could not draw the figure as {}.", format));
  }
  return bytes;
}

}  // namespace tiecast::report
