#include "tiecast/commands/model_source.hpp"

#include "tiecast/base/error.hpp"
#include "tiecast/commands/filters.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/formats/network_writer.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast {

namespace {

FittedModel saved_model_of(const Call& call) {
  refuse_fitted_options(call.values);
  return call.attached.model ? *call.attached.model : SavedModel::open(call.values.text("model"));
}

}  // namespace

void require_one_source(const Values& values) {
  if (values.given("files") != values.given("model")) return;
  throw UsageError(
      values.given("files")
          ? message("a model holds its own data, so give data or {}, not both.", option("model"))
          : message("give data to read, or {}.", option("model")));
}

OptionSpec saved_model_option() {
  return OptionSpec("model", takes::input(OptionType::model),
                    message("Answer from what {} saved", command("fit")))
      .shown_as("MODEL");
}

OptionSpecs model_options() {
  return joined({fit_options(), {saved_model_option()}});
}

Dataset data_of(Call& call, FieldSet fields) {
  require_one_source(call.values);
  if (call.values.given("files")) return read_dataset(call, fields);
  const FittedModel model = saved_model_of(call);
  model.verify(call.context);
  return model.data();
}

void refuse_fitted_options(const Values& values) {
  for (const OptionSpec& spec : values.specs()) {
    if (!spec.fitted || spec.unnamed || !values.given(spec.name)) continue;
    throw UsageError(
        message("{} cannot change the data in a saved model. Give it to {}, with the "
                "files that the model came from.",
                option(spec.name), command("fit")));
  }
}

FittedModel papers_of(Call& call, FieldSet more_fields) {
  require_one_source(call.values);
  if (!call.values.given("files")) return saved_model_of(call);
  return {read_dataset(call, kPersonFields | more_fields | fields_of_filters(call)),
          {.method = "auto"},
          call.context};
}

FittedModel model_of(Call& call, FieldSet more_fields) {
  const Values& values = call.values;
  require_one_source(values);
  const FitOptions asked = fit_options_of(call);
  if (values.given("files")) {
    // Lists show each person's institution, and a network has all three as attributes.
    const FieldSet shown = network_format_of(values.text("output"))
                               ? kGroupFields
                               : FieldSet{PaperField::institutions};
    Dataset data = read_linked_dataset(
        call, fields_of_methods(call) | fields_of_filters(call) | shown | more_fields);
    return {std::move(data), asked, call.context};
  }

  FittedModel model = saved_model_of(call);
  const auto require = [&](const char* name, bool same, const std::string& fitted) {
    if (!values.given(name) || same) return;
    throw UsageError(message("the model was fitted with {}. Leave {} out, or fit it again.",
                             option(name, fitted), option(name)));
  };
  require("method",
          asked.method.empty() || with_defaults(asked.method) == with_defaults(model.method()),
          model.method());
  require("horizon", asked.horizon == model.horizon(), std::to_string(model.horizon()));
  require("seed", call.context.seed == model.seed(), std::to_string(model.seed()));
  call.context.seed = model.seed();
  return model;
}

}  // namespace tiecast
