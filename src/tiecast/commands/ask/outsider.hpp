// The part of `predict` that is about someone who is not in the data.
#pragma once

#include "tiecast/commands/call.hpp"

namespace tiecast {

OptionSpecs outsider_options();
bool asks_about_outsider(const Values& values);
Result predict_for_outsider(Call& call);

}  // namespace tiecast
