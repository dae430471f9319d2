#include "tiecast/workflow/predict.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/commands/ask/outsider.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/filters.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/model_source.hpp"
#include "tiecast/commands/packing.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/formats/network_writer.hpp"
#include "tiecast/graph/careers.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast {
namespace {

OptionSpecs question_options() {
  return {OptionSpec("top", takes::whole(1, 1e9), "The K best pairs overall (20)").shown_as("K"),
          OptionSpec("per-author", takes::whole(1, 1e9),
                     message("The K best for each author (10 with {})", option("author")))
              .shown_as("K"),
          OptionSpec("author", takes::author(), "Only this author's list").repeated(),
          {"pairs", takes::input(OptionType::pairs),
           "Score the pairs of a table with the columns source and target, linked or not"},
          {"links", takes::one_of({"new", "repeat", "all"}),
           "Pairs that have not worked together, that have, or both", "new"},
          {"fading", takes::nothing(),
           "List strong, recent collaborations that are least likely to go on"},
          table_output("Write .csv, .tsv, .xlsx, or a network: .graphml, .gexf, .net, .json "
                       "(VOSviewer)")
              .standing_for(files_written_for)};
}

PredictOptions question_of(Call& call) {
  const Values& values = call.values;
  PredictOptions question{.method = values.text("method"),
                          .top = values.maybe<std::size_t>("top"),
                          .per_author = values.maybe<std::size_t>("per-author"),
                          .authors = values.texts("author"),
                          .pairs = values.text("pairs"),
                          .links = values.get<Links>("links"),
                          .filters = filters_of(call),
                          .fading = values.flag("fading"),
                          .encoder = call.attached.encoder};
  question.check();
  return question;
}

/// One shard of the lists, from the model in a file that the workers can see.
struct ShardTask {
  std::string path;
  std::uint32_t checksum = 0;
  Shard shard = {};

  auto members() { return std::tie(path, checksum, shard); }
};

auto members_of(Forecast::Part& part) {
  return std::tie(part.predictions, part.reasons, part.common_coauthors);
}

/// Workers need a file. What the fit has noted is not noted again when that file is read.
FittedModel saved_for_workers(const FittedModel& model, Call& call) {
  const auto said = std::make_shared<std::set<std::string>>();
  call.context.on_note = [said, caller = call.context](const Message& note) {
    if (said->insert(note.text()).second) caller.note(note);
  };
  const std::string& path = call.attached.cluster->model_path;
  fit(model.data(), {model.method(), model.horizon()}, path, call.context);
  return SavedModel::open(path);
}

double rank_on_cluster(const Forecast& forecast, const SavedModel& file, const Cluster& cluster,
                       Forecast::Sink sink) {
  const Stopwatch clock;
  const std::size_t count = forecast.shard_count(cluster.least_tasks);
  ShardTask task{std::filesystem::absolute(file.path()), file.checksum(), {0, count}};
  std::vector<std::string> tasks;
  for (; task.shard.index < count; ++task.shard.index) tasks.push_back(packed(task.members()));
  cluster.start(tasks, true);
  const auto next_part = [&](Shard /*shard*/) {
    Forecast::Part part;
    unpack(cluster.next(), members_of(part));
    return part;
  };
  forecast.run_shards(count, next_part, sink);
  return clock.seconds();
}

Worker shard_worker(Call& call) {
  return [&call, forecast = std::shared_ptr<Forecast>()](std::string_view bytes) mutable {
    ShardTask task;
    unpack(bytes, task.members());
    if (!forecast) {
      if (!std::filesystem::is_regular_file(task.path) ||
          SavedModel::open(task.path).checksum() != task.checksum) {
        throw InputError(message(
            "a worker does not see the same {} as this process. Give {} an output on a file system "
            "that they share, and predict from that model.",
            task.path, command("fit")));
      }
      forecast = std::make_shared<Forecast>(SavedModel::open(task.path), question_of(call),
                                            input_of(call), call.context);
    }
    Forecast::Part part = forecast->rank_shard(task.shard);
    return packed(members_of(part));
  };
}

/// What the table, the summary and the report share.
struct Answer {
  Answer(const FittedModel& model, const PredictOptions& question, Call& call)
      : forecast(model, question, input_of(call), call.context) {}

  Forecast forecast;
  ForecastReport page{forecast};
  double read_seconds = 0;
  double fit_seconds = 0;
  double score_seconds = 0;
};

Result run_predict(Call& call) {
  if (asks_about_outsider(call.values)) return predict_for_outsider(call);
  const PredictOptions question = question_of(call);
  const Stopwatch clock;
  FittedModel model = model_of(call);
  const double before_fit = clock.seconds();
  if (call.attached.cluster && model.file() == nullptr) model = saved_for_workers(model, call);
  const double saving = clock.seconds() - before_fit;
  const auto answer = std::make_shared<Answer>(model, question, call);
  answer->fit_seconds = saving + answer->forecast.fit_seconds();
  answer->read_seconds = clock.seconds() - answer->fit_seconds;
  if (const std::string& path = call.values.text("output"); network_format_of(path)) {
    call.set_sink("output", network_writer(call.claim("output"), path, call.context,
                                           model.data().names, author_attributes(model.data())));
  }

  const auto write_rows = [answer, model, &call](TableSink& sink) {
    const Forecast& forecast = answer->forecast;
    sink.start("predictions", forecast.columns());
    const auto add = [&, drawn = call.wants_report()](const Prediction& pair,
                                                      std::span<const Cell> cells) {
      sink.row(cells);
      if (drawn) answer->page.add(pair, cells);
    };
    const std::optional<Cluster>& cluster = call.attached.cluster;
    answer->score_seconds = cluster && forecast.shards()
                                ? rank_on_cluster(forecast, *model.file(), *cluster, add)
                                : forecast.run(add);
  };
  const auto summary = [answer] {
    Json object{{"method", answer->forecast.method()},
                {"seconds",
                 {{"read", answer->read_seconds},
                  {"fit", answer->fit_seconds},
                  {"score", answer->score_seconds}}}};
    if (const std::string account = answer->forecast.account(); !account.empty()) {
      object["back_test"] = account;
    }
    return object;
  };
  return {.tables = {{write_rows, kAllButJson | kJson}},
          .summary = summary,
          .report = [answer, searchable = call.values.given("report")](
                        const Context&) { return answer->page.finish(searchable); },
          .draw_at_once = true};
}

}  // namespace

Command predict_command() {
  return {"predict",
          "Rank likely collaborations",
          R"(
tiecast predict papers.csv --author "Ana Adler"
tiecast predict papers.csv --per-author 10 --active-since 2020 -o suggestions.xlsx
tiecast predict savedrecs.txt --home "Univ Oslo" --exclude-same department --at-most 2
tiecast predict savedrecs.txt --text-file cv.txt --institution "Univ Oslo"
tiecast predict papers.csv --report suggestions.html
tiecast predict --model field.tiecast --author "Ana Adler"
tiecast predict network.net -m katz:view=weighted,beta=0.01 --top 100
tiecast predict papers.csv -m recurrence:view=weighted --links repeat)",
          joined({model_options(), question_options(), outsider_options(), filter_options(),
                  report_options({"neighborhood", "neighborhood-[0-9]*"}), input_options(false)}),
          run_predict,
          shard_worker,
          [](const OptionSpec& spec) { return !spec.fitted && spec.name != "model"; }};
}

}  // namespace tiecast
