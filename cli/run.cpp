#include "cli/run.hpp"

#include <cstdio>
#include <exception>
#include <new>
#include <vector>

#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/parser.hpp"
#include "cli/printer.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::cli {
namespace {

int report_failure(std::string_view message, int status) {
  std::string text = "tiecast: ";
  for (const std::string_view part : split_at(message, '\n')) {
    text += printable(part) + '\n';
  }
  std::fputs(text.c_str(), stderr);
  return status;
}

}  // namespace

int run_command_line(int argc, char** argv) {
  try {
    CommandLine line = parse_command_line(argc, argv);
    if (line.command == nullptr) return line.status;
    std::vector<std::string> words(argv, argv + argc);
    words.at(0) = "tiecast";
    Printer printer(line.json, std::move(words));
    const Console console(line.quiet);
    run_command(*line.command, std::move(line.arguments), printer, console.context());
    return 0;
  } catch (const UsageError& error) {
    return report_failure(error.what(), 2);
  } catch (const Cancelled& error) {
    return report_failure(error.what(), kInterruptedStatus);
  } catch (const std::bad_alloc&) {
    return report_failure("out of memory. Narrow the input with --since or --max-team.", 1);
  } catch (const std::exception& error) {
    return report_failure(error.what(), 1);
  }
}

}  // namespace tiecast::cli
