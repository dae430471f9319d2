#include "tiecast/studies/reproduce.hpp"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/commands/command.hpp"

namespace tiecast {
namespace {

Result run_reproduce(Call& call) {
  const Values& values = call.values;
  const ReproduceOptions options{values.text("folder"), values.get<unsigned>("folds"),
                                 values.flag("full")};
  const std::string& folder = values.text("output");
  OutputSet& files = call.claim("output");
  Table written{{{"study", Column::text}, {"report", Column::text}}};
  for (const auto& [name, rerun] :
       {std::pair("first", &reproduce_first_study), std::pair("second", &reproduce_second_study)}) {
    if (values.given("study") && values.text("study") != name) continue;
    // Each page has the notes and the inputs of its own study.
    report::Provenance provenance{.command = call.words, .seed = call.context.seed};
    Context context = call.context;
    context.on_note = [&](const Message& note) {
      call.context.note(note);
      provenance.notes.push_back(note);
    };
    const std::optional<Reproduction> study = rerun(options, context);
    if (!study) continue;
    provenance.inputs = study->inputs;
    const std::string stem = fmt::format("{}-study", name);
    files.file_in(folder, stem + ".html").write(html_page(study->report, provenance));
    write_figures(study->report, files, folder, stem + '/');
    written.rows.push_back({name, (std::filesystem::path(folder) / (stem + ".html")).string()});
  }
  if (written.rows.empty()) {
    throw InputError(
        fmt::format("{} has none of the studies' files. docs/studies.md says where to get them.",
                    options.data));
  }
  Result result{.summary = [written] { return Json{{"reports", to_json(written)}}; }};
  result.add("reports", written);
  return result;
}

}  // namespace

Command reproduce_command() {
  return {
      "reproduce",
      "Rerun the two published studies, and write a report for each",
      R"(
tiecast reproduce data -o studies
tiecast reproduce data -o studies --study second --folds 10 --full)",
      {OptionSpec("folder", takes::input(OptionType::other),
                  "The folder with the public data; docs/studies.md lists the files")
           .positional()
           .required()
           .shown_as("DIR")
           .standing_for(study_files_in),
       OptionSpec("output",
                  takes::output_folder({"*-study.html", "*-study/*.svg", "*-study/*.csv"}),
                  "Where the reports and figures go", "studies")
           .with_letter('o'),
       {"study", takes::one_of({"first", "second"}), "Only this one (both)"},
       {"folds", takes::whole(1, 10), "Second study: test on N of the ten folds", "3"},
       {"full", takes::nothing(), "Second study: 100 walks per author and 5 passes, as published"}},
      run_reproduce};
}

}  // namespace tiecast
