#include "tiecast/commands/shared_options.hpp"

#include "tiecast/methods/table.hpp"

namespace tiecast {

OptionSpecs group(const std::string& heading, OptionSpecs options) {
  for (OptionSpec& spec : options) spec.group = heading;
  return options;
}

OptionSpecs joined(std::initializer_list<OptionSpecs> groups) {
  OptionSpecs all;
  for (const OptionSpecs& options : groups) all.insert(all.end(), options.begin(), options.end());
  return all;
}

OptionSpecs general_options() {
  return group("General", {{"seed", takes::whole(0, 0x1p53), "The seed of every random draw", "1"},
                           {"threads", takes::whole(1, 1024), "Threads to use (all cores)"}});
}

OptionSpec table_output(Message help) {
  return OptionSpec("output", takes::output_table(), std::move(help)).with_letter('o');
}

OptionSpecs report_options(const std::vector<std::string>& figures) {
  std::vector<std::string> files;
  for (const std::string& name : figures)
    files.insert(files.end(), {name + ".svg", name + ".csv", name + ".pdf", name + ".png"});
  return group("Report",
               {OptionSpec("report", takes::output_file(), "Write one page that works offline")
                    .shown_as("OUT.html"),
                OptionSpec("title", takes::text(), "The page's title").shown_as("TEXT"),
                {"figures", takes::output_folder(files), "Write each figure, with its data as CSV"},
                OptionSpec("figure-format", takes::one_of({"svg", "pdf", "png"}),
                           "The figures' format", "svg")
                    .shown_as("FORMAT")});
}

OptionSpecs fit_options() {
  return {OptionSpec("method", takes::text(),
                     message("name or name:key=value,...; see {} (auto)", command("methods")))
              .with_letter('m')
              .shown_as("METHOD"),
          OptionSpec("horizon", takes::whole(1, 50), "The years ahead that a chance covers", "3")
              .shown_as("H")};
}

FitOptions fit_options_of(const Call& call) {
  const FitOptions options{call.values.text("method"), call.values.get<int>("horizon"),
                           call.attached.labels};
  // A mistyped method is refused before anything is read.
  if (!options.method.empty()) make_method(options.method);
  return options;
}

OptionSpecs period_options() {
  return {
      OptionSpec("split-year", takes::whole(-9999, 9999),
                 "Train on papers up to Y; several years give a rolling test")
          .repeated()
          .shown_as("Y[,Y...]"),
      OptionSpec("horizon", takes::whole(1, 1000), "Test on the next H years (3)").shown_as("H"),
      OptionSpec("test", takes::input(OptionType::data), "Test on the links of this input")
          .repeated()};
}

SplitOptions periods_of(const Values& values) {
  return {values.all<int>("split-year"), values.maybe<int>("horizon"), values.texts("test")};
}

}  // namespace tiecast
