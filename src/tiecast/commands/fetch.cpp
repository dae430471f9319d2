#include "tiecast/openalex/fetch.hpp"

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/commands/command.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/formats/dataset_writer.hpp"
#include "tiecast/input/input.hpp"

namespace tiecast {
namespace {

openalex::Service service_of(const Values& values) {
  const char* key = std::getenv("OPENALEX_API_KEY");
  return {values.text("base-url"), std::string(trim(key == nullptr ? "" : key)), values.get("rate"),
          values.get<int>("tries")};
}

openalex::Selection selection_of(const Values& values) {
  return {values.texts("institution"), values.texts("source"), values.texts("topic"),
          values.texts("author"),      values.texts("search"), values.maybe<int>("since"),
          values.maybe<int>("until")};
}

bool names_a_table(const std::string& path) {
  return is_one_of(content_extension(path), ".csv .tsv .xlsx .parquet");
}

/// The answer to a question that downloads nothing.
Result fetch_answer(Call& call) {
  const Values& values = call.values;
  const bool finds = values.given("find-institution");
  const Message question = option(finds ? "find-institution" : "count");
  for (const OptionSpec& spec : values.specs()) {
    const bool excluded =
        spec.name == "partners" || (finds && (spec.group == "Which works" || spec.name == "count"));
    if (!excluded || !values.given(spec.name)) continue;
    throw UsageError(message("{} does not go with {}.", question, option(spec.name)));
  }
  if (values.given("output") && !names_a_table(values.text("output"))) {
    throw UsageError(message("{} gives a table, so {} must end in .csv, .tsv or .xlsx.", question,
                             option("output")));
  }
  const openalex::Service service = service_of(values);
  Table table =
      finds ? openalex::find_institutions(values.text("find-institution"), service, call.context)
            : openalex::estimate_fetch(selection_of(values), service, call.context);
  Json summary = finds ? Json{{"institutions", to_json(table)}} : to_json(table)[0];
  Result result{.summary = [kept = std::move(summary)] { return kept; }};
  result.add(finds ? "institutions" : "count", std::move(table));
  return result;
}

/// Downloads into a scratch file, and writes that as `convert` would.
openalex::Fetched fetch_paper_list(Call& call, const openalex::FetchOptions& options) {
  const std::string& path = call.values.text("output");
  const std::string works = fmt::format("{}.{:08x}.jsonl", path, std::random_device()());
  OutputSet scratch({.outputs = {works}});
  openalex::Fetched fetched =
      openalex::fetch(options, service_of(call.values), path, scratch.file(works), call.context);
  scratch.commit();
  const std::unique_ptr<const char, int (*)(const char*)> remover(works.c_str(), std::remove);
  const Context silent = call.context.silent();
  const Input input = Input::read({.files = {works}, .detail = Detail::ids}, silent);
  const Dataset data = input.dataset(silent);
  write_paper_list(data, call.sink("output"), call.context);
  if (const std::uint64_t papers = data.corpus->paper_count(); papers < fetched.works) {
    call.context.note(
        fmt::format("The {} make {}, since a paper list merges duplicates and sets aside works "
                    "without authors. A .jsonl file keeps them all.",
                    counted(fetched.works, "work"), counted(papers, "paper")));
  }
  return fetched;
}

Result run_fetch(Call& call) {
  const Values& values = call.values;
  if (values.given("find-institution") || values.flag("count")) return fetch_answer(call);
  const std::string& path = values.text("output");
  if (!names_a_table(path) && !is_one_of(content_extension(path), ".jsonl .json .ndjson")) {
    throw UsageError(
        message("the works need a file that ends in .jsonl, or in .csv, .tsv or .xlsx for a paper "
                "list, as with {}.",
                option("output", "works.jsonl")));
  }
  const openalex::FetchOptions options{selection_of(values), values.flag("partners"),
                                       values.get<std::uint32_t>("partner-papers"),
                                       values.flag("accept-short")};
  const openalex::Fetched fetched =
      names_a_table(path) ? fetch_paper_list(call, options)
                          : openalex::fetch(options, service_of(values), path,
                                            call.claim("output").file(path), call.context);
  Table table{{{"output", Column::text}}, {{path}}};
  add_columns(table.columns, Column::count,
              {"works", "missing", "partners", "partner_works", "calls"});
  for (const std::uint64_t count :
       {fetched.works, fetched.missing, fetched.partners, fetched.partner_works, fetched.calls}) {
    table.rows[0].emplace_back(static_cast<std::int64_t>(count));
  }
  const std::string lack = fetched.missing == 0 ? ""
                                                : fmt::format(" It lacks {} that OpenAlex counted.",
                                                              with_commas(fetched.missing));
  Result result{
      .summary = [summary = to_json(table)[0]] { return summary; },
      .written = fmt::format("Wrote {} to {}.{}", counted(fetched.works, "work"), path, lack),
      .committed = [journal = fetched.journal] { std::remove(journal.c_str()); }};
  result.add("download", std::move(table), kProgram);
  return result;
}

OptionSpec chooses_works(std::string name, std::string placeholder, Message help) {
  return OptionSpec(std::move(name), takes::text(), std::move(help))
      .shown_as(std::move(placeholder))
      .repeated();
}

}  // namespace

Command fetch_command() {
  return {
      "fetch",
      "Download the works of an institution, journal, topic, author or search from OpenAlex",
      R"(
tiecast fetch --find-institution "University of Oslo"
tiecast fetch --institution 01xtthb56 --since 2015 -o works.jsonl
tiecast fetch --source 0138-9130 --source 1751-1577 -o works.jsonl.gz
tiecast fetch --search "link prediction" --count)",
      joined(
          {{table_output("Write the works here: .jsonl, or as a paper list .csv, .tsv or .xlsx")
                .standing_for([](const std::string& path) { return std::vector{path}; }),
            {"find-institution", takes::text(),
             "Only list the institutions of this name, with their ROR"},
            {"count", takes::nothing(), "Only say how many works and calls it would take"},
            {"partners", takes::nothing(),
             "Also fetch the other papers of the institution's outside co-authors"},
            {"partner-papers", takes::whole(1, 1e6),
             "The papers with the institution that a partner needs", "2"},
            {"accept-short", takes::nothing(),
             "Write the file even if OpenAlex gives fewer works than it counts"}},
           group("Which works",
                 {chooses_works("institution", "ROR",
                                "Works of this institution and its parts, by ROR or OpenAlex id"),
                  chooses_works("source", "ISSN", "Works in this journal, by ISSN or OpenAlex id"),
                  chooses_works("topic", "ID", "Works on this OpenAlex topic, such as T10102"),
                  chooses_works("author", "ORCID", "Works by this person, by ORCID or OpenAlex id"),
                  chooses_works("search", "TEXT",
                                "Works with these words in their title, abstract or text"),
                  OptionSpec("since", takes::whole(1, 9999), "Works from this year on")
                      .shown_as("YEAR"),
                  OptionSpec("until", takes::whole(1, 9999), "Works up to this year")
                      .shown_as("YEAR")}),
           // Without a key, OpenAlex allows 10 calls a second. It advises five tries.
           group("The service",
                 {OptionSpec("base-url", takes::text(), "The address of OpenAlex",
                             "https://api.openalex.org")
                      .shown_as("URL"),
                  {"rate", takes::real(0.1, 1000), "At most this many calls a second", "9"},
                  {"tries", takes::whole(1, 100), "How often to try a call that fails", "5"}})}),
      run_fetch};
}

}  // namespace tiecast
