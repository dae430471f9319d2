#pragma once

#include "tiecast/commands/call.hpp"
#include "tiecast/text/vocabulary.hpp"

namespace tiecast {

/// What a command needs to put questions to a model: the input and the method, or a saved model.
OptionSpecs model_options();

OptionSpec saved_model_option();

/// Throws UsageError unless there are either files or a saved model.
void require_one_source(const Values& values);

/// The data of the files, with these fields, or that of the saved model.
Dataset data_of(Call& call, FieldSet fields);

/// Throws UsageError if the values ask for another model than the saved one. The call takes on the
/// model's seed.
FittedModel model_of(Call& call, FieldSet more_fields = {});

/// What a text is matched against, and where people work.
inline constexpr FieldSet kPersonFields =
    kTextFields | FieldSet{PaperField::institutions, PaperField::countries};

/// For a question that needs no forecast, and so neither a method nor links.
FittedModel papers_of(Call& call, FieldSet more_fields = {});

/// Throws UsageError for an option that would change the data of a saved model.
void refuse_fitted_options(const Values& values);

}  // namespace tiecast
