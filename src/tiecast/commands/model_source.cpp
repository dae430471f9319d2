#include "tiecast/commands/model_source.hpp"

#include "tiecast/base/error.hpp"
#include "tiecast/commands/input_options.hpp"
#include "tiecast/commands/shared_options.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast {

OptionSpecs model_options() {
  return joined({fit_options(),
                 {OptionSpec("model", takes::input(OptionType::model),
                             message("Answer from what {} saved", command("fit")))
                      .shown_as("MODEL")}});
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

FittedModel model_of(Call& call) {
  const Values& values = call.values;
  if (values.given("files") == values.given("model")) {
    throw UsageError(
        values.given("files")
            ? message("a model holds its own data, so give data or {}, not both.", option("model"))
            : message("give data to read, or {}.", option("model")));
  }
  const FitOptions asked = fit_options_of(call);
  if (values.given("files")) {
    const FieldSet for_filters = values.given("exclude-same") ? kGroupFields : FieldSet();
    Dataset data = read_linked_dataset(call, fields_of_methods(call) | for_filters);
    return {std::move(data), asked, call.context};
  }

  refuse_fitted_options(values);
  FittedModel model =
      call.attached.model ? *call.attached.model : SavedModel::open(values.text("model"));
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
