#include "python/bindings/workflows.hpp"

#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "python/bindings/options.hpp"
#include "python/bindings/reports.hpp"
#include "python/bindings/values.hpp"
#include "tiecast/base/stopwatch.hpp"
#include "tiecast/io/file_guard.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/embed.hpp"
#include "tiecast/workflow/generate.hpp"
#include "tiecast/workflow/reports.hpp"

namespace tiecast::python {
namespace {

nb::dict result_with(const Json& json, Drawing drawing) {
  nb::dict result;
  result["json"] = json_text(json);
  result["drawing"] = nb::cast(std::move(drawing));
  return result;
}

nb::tuple simulated_links(const ErgmResult& fit) {
  std::vector<std::int64_t> networks;
  std::vector<NodeId> sources;
  std::vector<NodeId> targets;
  for (std::size_t i = 0; i < fit.networks.size(); ++i) {
    for (const Link link : fit.networks[i].links()) {
      networks.push_back(static_cast<std::int64_t>(i) + 1);
      sources.push_back(link.u);
      targets.push_back(link.v);
    }
  }
  return nb::make_tuple(to_array(std::move(networks)), to_array(std::move(sources)),
                        to_array(std::move(targets)));
}

}  // namespace

nb::dict run_evaluation(const nb::dict& options, const EvaluateOptions& evaluation, Call& call) {
  Reporter reporter(options, call);
  Evaluation found;
  report::Report drawn;
  call.run([&] {
    found = evaluate(evaluation, call.context());
    drawn = evaluation_report(found, evaluation);
    reporter.write(drawn);
  });
  nb::dict result = result_with(to_json(found), {[drawn](const Context&) { return drawn; }});
  result["account"] = to_python(split_account(found));
  result["metrics"] = to_python(metrics_table(found, false));
  result["details"] = to_python(metrics_table(found, true));
  result["comparison"] = to_python(comparison_table(found));
  result["confusion"] = to_python(confusion_table(found));
  result["calibration"] = to_python(calibration_table(found));
  return result;
}

nb::dict run_description(const nb::dict& options, Call& call) {
  const DescribeOptions wanted = describe_options(options);
  Reporter reporter(options, call);
  Description found;
  Drawing drawing;
  call.run([&] {
    const Dataset data = Input::read(wanted.input, call.context()).dataset(call.context());
    found = describe(data, wanted, call.context());
    drawing = reporter.write(Drawing{[data, found](const Context& context) {
      return description_report(data, found, context);
    }});
  });
  nb::dict result = result_with(to_json(found), std::move(drawing));
  result["summary"] = to_python(summary_table(found));
  result["hubs"] = to_python(hub_table(found));
  nb::list distributions;
  for (const Table& table : distribution_tables(found, false)) {
    distributions.append(to_python(table));
  }
  result["distributions"] = distributions;
  return result;
}

nb::dict run_ergm(const nb::dict& options, Call& call) {
  const ErgmOptions wanted = ergm_options(options);
  Reporter reporter(options, call);
  const auto fit = std::make_shared<ErgmResult>();
  Table coefficients;
  Drawing drawing;
  call.run([&] {
    const Stopwatch clock;
    const Dataset data = Input::read(wanted.input, call.context()).dataset(call.context());
    const double read_seconds = clock.seconds();
    *fit = fit_ergm(data, wanted, call.context());
    fit->read_seconds = read_seconds;
    coefficients = coefficient_table(*fit);
    drawing = reporter.write(Drawing{[fit, data, wanted](const Context& context) {
      return ergm_report(with_goodness_of_fit(*fit, data, wanted, context));
    }});
  });
  nb::dict result = result_with(to_json(*fit), std::move(drawing));
  result["coefficients"] = to_python(coefficients);
  result["goodness"] = to_python(goodness_table(*fit));
  result["names"] = to_python(fit->authors);
  result["networks"] = simulated_links(*fit);
  return result;
}

nb::dict run_embedding(const nb::dict& options, Call& call) {
  const EmbedOptions wanted{input_options(options), text_option(options, "method"),
                            text_option(options, "output")};
  Reporter reporter(options, call);
  const auto found = std::make_shared<Embedding>();
  std::vector<float> values;
  Drawing drawing;
  call.run([&] {
    *found = embed(wanted, call.context());
    values.reserve(found->vectors.rows() * found->vectors.columns());
    for (std::size_t u = 0; u < found->vectors.rows(); ++u) {
      const auto row = found->vectors.row(u);
      values.insert(values.end(), row.begin(), row.end());
    }
    drawing = reporter.write(Drawing{[found](const Context& context) {
      return embedding_report(*found, map_authors(found->data.graph, found->vectors, context));
    }});
  });
  nb::dict result = result_with(to_json(*found), std::move(drawing));
  result["names"] = to_python(found->data.names);
  result["values"] = to_array(std::move(values));
  return result;
}

void run_fit(const nb::dict& options, Call& call) {
  const FitOptions wanted = fit_options(options);
  if (!wanted.method.empty()) make_method(wanted.method);
  const InputOptions input = input_options(options);
  const std::string path = text_option(options, "output");
  refuse_clashes({text_options(options, "read"), {path, input.list_merges}});
  call.run([&] {
    const Context& context = call.context();
    const ModelWriter file(path, context);
    fit(Input::read(input, context).dataset(context), wanted, file, context);
  });
}

void run_generator(const nb::dict& options, Call& call) {
  const std::uint64_t papers = paper_count_option(options);
  Output file(text_option(options, "output"));
  call.run([&] {
    generate_papers(papers, file, call.context());
    file.commit();
  });
}

nb::tuple method_rows() {
  Table table{{"method", "summary", "options"}};
  for (const MethodEntry& method : method_table()) {
    MethodSpec defaults;
    for (const OptionSpec& option : method.options) {
      defaults.options.emplace_back(option.name, option.default_value);
    }
    // Without a name, the text is a colon and the options, or empty.
    table.rows.push_back({method.name, method.summary, defaults.text().erase(0, 1)});
  }
  return to_python(table);
}

}  // namespace tiecast::python
