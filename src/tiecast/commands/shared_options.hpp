#pragma once

#include "tiecast/commands/call.hpp"
#include "tiecast/workflow/evaluate/split_plan.hpp"

// Options that several commands have, each beside the function that reads it.
namespace tiecast {

/// The options, under one heading of the help.
OptionSpecs group(const std::string& heading, OptionSpecs options);
OptionSpecs joined(std::initializer_list<OptionSpecs> groups);

OptionSpecs general_options();
/// `-o`, for the tables that would go to standard output.
OptionSpec table_output(Message help = "Write the tables here: .csv, .tsv or .xlsx");
/// `figures` are patterns for the names of all figures that the command may draw.
OptionSpecs report_options(const std::vector<std::string>& figures);

/// The method and the horizon, as FitOptions has them.
OptionSpecs fit_options();
FitOptions fit_options_of(const Call& call);

/// The year, the horizon and the test files of a split.
OptionSpecs period_options();
SplitOptions periods_of(const Values& values);

}  // namespace tiecast
