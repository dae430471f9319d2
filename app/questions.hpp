// What a browser may ask, and the commands' answers as JSON or as files.
#pragma once

#include "app/collection.hpp"
#include "app/jobs.hpp"

namespace tiecast::app {

/// From an object of texts or arrays of texts. Throws UsageError for an option that is not
/// `allowed`, and for any that takes a path.
Arguments arguments_in(const Json& given, const Command& command,
                       FunctionRef<bool(const OptionSpec&)> allowed);

/// With the options and commands that it names in words, and without private paths.
std::string in_words(const Message& text, const Scratch& folder);

/// Runs the request's "command" with its "arguments", on the model of its "unit". With "download",
/// the reply is a workbook, the page, or the "figure" in that format. `standing` has options that
/// every command gets if it knows them. A command that reads no data needs no collection.
Reply answer(const Json& request, const Collection* collection, const Arguments& standing,
             const Scratch& folder, const Context& context);

/// What the request names under "stored": the collection's merges, its homes, or one of its files.
Reply stored_item(const Json& request, const Collection& collection, const Scratch& folder,
                  const Context& context);

}  // namespace tiecast::app
