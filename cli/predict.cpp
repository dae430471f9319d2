#include "tiecast/workflow/predict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/report_options.hpp"
#include "cli/row_printer.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/io/network_writer.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast::cli {
namespace {

RowPrinter::Style style_of_file(const std::string& path) {
  return content_extension(path) == ".tsv" ? RowPrinter::Style::tsv : RowPrinter::Style::csv;
}

// All input options but --encoding, which also serves --pairs and --targets.
bool shapes_the_data(std::string_view option) {
  constexpr std::array<std::string_view, 12> kOptions{
      "--since",       "--until",       "--max-team",        "--unit",
      "--nodes",       "--exact-names", "--keep-duplicates", "--thesaurus",
      "--list-merges", "--format",      "--two-mode",        "--author-separator"};
  return option.ends_with("-column") || std::ranges::count(kOptions, option) > 0;
}

class Predict final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"predict", "Rank likely collaborations",
            "tiecast predict papers.csv --author \"Ana Adler\"\n"
            "tiecast predict papers.csv --per-author 10 --active-since 2020 -o suggestions.csv\n"
            "tiecast predict papers.csv --report suggestions.html\n"
            "tiecast predict --model field.tiecast --author \"Ana Adler\"\n"
            "tiecast predict network.net -m katz:view=weighted,beta=0.01 --top 100\n"
            "tiecast predict papers.csv -m recurrence:view=weighted --links repeat"};
  }

  void declare(Arguments& arguments) override {
    arguments.option("-m,--method", "METHOD", options_.method,
                     "name or name:key=value,...; see `tiecast methods`");
    arguments.option("--model", "MODEL", model_path_, "Answer from what `tiecast fit` saved");
    arguments.number("--top", "K", options_.top, 1, 1e9, "The K best pairs overall (20)");
    arguments.number("--per-author", "K", options_.per_author, 1, 1e9,
                     "The K best for each author (10 with --author)");
    arguments.option("--author", "NAME", options_.authors, "Only this author's list; repeatable");
    arguments.option("--pairs", "FILE", options_.pairs,
                     "Score the pairs of a table with the columns source,target");
    arguments.option("--links", "new|repeat|all", links_, "Which pairs to rank (new)");
    arguments.number("--horizon", "H", options_.horizon, 1, 50,
                     "The years ahead that a chance covers (3)");
    arguments.option("-o,--output", "OUT", path_,
                     "Write CSV, .tsv, or a network: .graphml, .gexf, .net, .json (VOSviewer)");
    arguments.group("Filters");
    arguments.option("--targets", "FILE", options_.targets, "Suggest only the authors listed here");
    arguments.number("--active-since", "YEAR", options_.active_since, 0, 9999,
                     "Only authors with a paper in this year or later");
    arguments.option("--exclude-same", "COLUMN", options_.exclude_same,
                     "No pairs within one institution, country or group of the --nodes table");
    reports_.declare(arguments);
    declare_input(arguments, input_, false);
  }

  [[nodiscard]] FilePlan files() const override {
    FilePlan plan{{model_path_, options_.pairs, options_.targets}, files_written_for(path_)};
    plan.outputs.push_back(reports_.page);
    return with_input(plan, input_);
  }

  void run(Console& console) override {
    options_.links = parse_links(links_);
    options_.check();
    if (input_.files.empty() && model_path_.empty()) {
      throw UsageError("predict needs a FILE to read, or --model. See --help.");
    }
    const std::vector read{model_path_, options_.pairs, options_.targets};
    for (const std::string& path : files_written_for(path_)) {
      refuse_to_overwrite_input(path, input_);
      refuse_to_overwrite(path, read);
    }
    // Opened first, so that a path that cannot be written fails before the work.
    std::optional<Output> file;
    if (!path_.empty()) file.emplace(path_);
    const bool as_network = is_network_path(path_);
    if (as_network) file.reset();

    Reporter reporter(reports_, console, *this, input_, {read, files_written_for(path_)});
    const Context& context = reporter.context();
    const Stopwatch clock;
    const Forecast forecast =
        model_path_.empty()
            ? Forecast(Input::read(input_, context).dataset(context), options_, input_, context)
            : from_model(reporter);
    const double read_seconds = clock.seconds() - forecast.fit_seconds();

    ForecastReport page(forecast);
    std::vector<RowPrinter> printers;
    const auto print_to = [&](Output& output, RowPrinter::Style style) {
      printers.emplace_back(output, style, forecast.columns(), "predictions");
    };
    if (file) print_to(*file, style_of_file(path_));
    if (console.json()) {
      print_to(console.out(), RowPrinter::Style::json);
    } else if (path_.empty()) {
      print_to(console.out(),
               console.interactive() ? RowPrinter::Style::aligned : RowPrinter::Style::csv);
    }
    std::vector<Pair> pairs;
    std::vector<double> scores;
    const double score_seconds =
        forecast.run([&](const Prediction& pair, std::span<const Cell> cells) {
          for (RowPrinter& printer : printers) printer.row(cells);
          if (reports_.wanted()) page.add(pair, cells);
          if (!as_network) return;
          pairs.push_back({pair.source, pair.target});
          scores.push_back(pair.score);
        });
    if (as_network) write_network(path_, forecast.data().names, pairs, scores, context);
    Json rest{
        {"method", forecast.method()},
        {"seconds",
         {{"read", read_seconds}, {"fit", forecast.fit_seconds()}, {"score", score_seconds}}}};
    if (!forecast.account().empty()) rest["back_test"] = forecast.account();
    for (RowPrinter& printer : printers) printer.finish(rest);
    if (file) file->commit();
    if (reports_.wanted()) reporter.write(page.finish(!reports_.page.empty()));
  }

 private:
  Forecast from_model(Reporter& reporter) const {
    const auto was_given = [&](std::string_view name) {
      return std::ranges::count(given, name) > 0;
    };
    if (!input_.files.empty()) {
      throw UsageError("a model holds its own data, so give FILE or --model, not both.");
    }
    for (const std::string& name : given) {
      if (!shapes_the_data(name)) continue;
      throw UsageError(fmt::format(
          "{} cannot change the data in a saved model. Give it to `tiecast fit` instead.", name));
    }
    const SavedModel saved = SavedModel::open(model_path_);
    const auto refuse = [](std::string_view name, const auto& value) {
      throw UsageError(fmt::format(
          "the model was fitted with {0} {1}. Leave {0} out, or fit it again.", name, value));
    };
    if (was_given("--method") && with_defaults(options_.method) != with_defaults(saved.method())) {
      refuse("--method", saved.method());
    }
    if (was_given("--horizon") && options_.horizon != saved.horizon()) {
      refuse("--horizon", saved.horizon());
    }
    if (was_given("--seed") && reporter.context().seed != saved.seed()) {
      refuse("--seed", saved.seed());
    }
    reporter.set_seed(saved.seed());
    return {saved, options_, input_, reporter.context()};
  }

  InputOptions input_;
  PredictOptions options_;
  ReportOptions reports_;
  std::string links_ = "new";
  std::string model_path_;
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> predict_command() {
  return std::make_unique<Predict>();
}

}  // namespace tiecast::cli
