#include "app/collection.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/decisions.hpp"
#include "tiecast/base/error.hpp"

namespace tiecast::app {
namespace {

bool is_saved_model(const std::vector<DataFile>& files) {
  const auto models = std::ranges::count_if(
      files, [](const DataFile& file) { return SavedModel::is_model(file.path); });
  if (models > 0 && files.size() > 1)
    throw InputError("a saved model holds its own papers, so open it without other files.");
  return models > 0;
}

FittedModel warm_model(const std::string& path, const Context& context) {
  FittedModel model = SavedModel::open(path);
  model.verify(context);
  return model;
}

}  // namespace

Collection::Collection(Recipe given, const Scratch& folder, const Context& context)
    : recipe(std::move(given)), folder_(folder.path()), saved_(is_saved_model(recipe.files)) {
  write_thesaurus(recipe.decisions, thesaurus_file());
  Context noting = context;
  std::mutex noted;
  noting.on_note = [&](const Message& note) {
    const std::scoped_lock lock(noted);
    notes_.push_back(note);
  };
  people_ = saved_ ? warm_model(recipe.files[0].path, noting) : fit_unit("author", noting);
}

FittedModel Collection::fit_unit(const std::string& unit, const Context& context) const {
  const Command& fit = find_command("fit");
  const std::string path = folder_.file(unit + ".tiecast");
  Arguments arguments = input_for(fit, unit);
  arguments.try_emplace("method", std::vector<std::string>{"auto"});
  arguments["output"] = {path};
  if (unit == "author") arguments["list-merges"] = {merges_file()};
  run_command(fit.name, std::move(arguments), context);
  return warm_model(path, context);
}

FittedModel Collection::model(const std::string& unit, const Context& context) const {
  if (unit == "author") return *people_;
  std::unique_lock lock(fitting_, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(50))) context.check_cancelled();
  if (saved_) throw InputError("this needs the exports themselves, and a saved model is open.");
  if (!others_.contains(unit)) {
    Context unheard = context;
    unheard.on_note = nullptr;
    others_.emplace(unit, fit_unit(unit, unheard));
  }
  return others_.at(unit);
}

Arguments Collection::input_for(const Command& command, const std::string& unit, bool shown) const {
  Arguments arguments;
  for (const DataFile& file : recipe.files)
    arguments[saved_ ? "model" : "files"].push_back(shown ? file.name : file.path);
  if (saved_) return arguments;
  for (const auto& [name, texts] : recipe.settings) {
    if (std::ranges::count(command.options, name, &OptionSpec::name) > 0) arguments[name] = texts;
  }
  if (!recipe.decisions.rows.empty())
    arguments["thesaurus"] = {shown ? "thesaurus.csv" : thesaurus_file()};
  if (unit != "author") arguments["unit"] = {unit};
  return arguments;
}

Json Collection::overview() const {
  const Dataset data = people_->data();
  Json object{{"unit", data.unit},
              {"people", data.author_count()},
              {"links", data.graph.link_count()},
              {"horizon", people_->horizon()},
              {"method", people_->method()},
              {"papers", data.corpus ? data.corpus->paper_count() : 0},
              {"years", Json::array()},
              {"fields", Json::array()}};
  if (!data.corpus) return object;
  std::map<int, std::size_t> by_year;
  for (const std::int16_t year : data.corpus->years) ++by_year[year];
  by_year.erase(kNoYear);
  object["years"] = by_year;
  for (const FieldSpec& spec : kPaperFields) {
    if (!(*data.corpus)[spec.field].empty()) object["fields"].push_back(spec.name);
  }
  return object;
}

}  // namespace tiecast::app
