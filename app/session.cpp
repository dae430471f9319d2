#include "app/session.hpp"

#include <cctype>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/decisions.hpp"
#include "app/limits.hpp"
#include "app/questions.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast::app {
namespace {

/// The options of `fit` that say how files are read. The unit is each question's own.
bool is_reading_setting(const OptionSpec& spec) {
  return (spec.fitted || spec.name == "encoding") && !spec.type.path() && spec.name != "unit";
}

std::uintmax_t uploaded_bytes(const std::vector<DataFile>& files) {
  std::uintmax_t sum = 0;
  for (const DataFile& file : files) sum += file.source == DataFile::upload ? file.bytes : 0;
  return sum;
}

std::string as_sentence(std::string text) {
  // A file's name at the start stays as it is.
  const bool word = text.find_first_of(".:,") > text.find(' ');
  if (word && is_lower(text[0])) text[0] = static_cast<char>(std::toupper(text[0]));
  return text;
}

Json settings_json(const Arguments& settings) {
  Json all = Json::array();
  for (const OptionSpec& spec : find_command("fit").options) {
    if (!is_reading_setting(spec)) continue;
    const auto given = settings.find(spec.name);
    all.push_back(
        {{"name", spec.name},
         {"help", spec.help.text()},
         {"flag", spec.type.kind == OptionType::flag},
         {"usual", spec.default_value},
         {"value", given == settings.end() || given->second.empty() ? "" : given->second[0]}});
  }
  return all;
}

}  // namespace

Session::Session(Arguments settings, Arguments standing, std::uintmax_t upload_limit)
    : folder_(std::filesystem::temp_directory_path()),
      settings_(std::move(settings)),
      standing_(std::move(standing)),
      upload_limit_(upload_limit) {}

Reply Session::guarded(FunctionRef<Reply()> work) const {
  try {
    return work();
  } catch (const Cancelled&) {
    return Reply::refusal(409, "This was cancelled.");
  } catch (const Error& error) {
    return Reply::refusal(dynamic_cast<const UsageError*>(&error) != nullptr ? 400 : 422,
                          as_sentence(in_words(error.message(), folder_)));
  } catch (const Json::exception&) {
    return Reply::refusal(400, "The request is not in the form that the app expects.");
  } catch (const std::bad_alloc&) {
    return Reply::refusal(422, "This needs more memory than there is. Read fewer years.");
  } catch (const std::exception& error) {
    return Reply::refusal(500, folder_.without_paths(error.what()));
  }
}

void Session::open(const std::vector<std::string>& paths, const std::string& thesaurus) {
  Recipe recipe{.settings = settings_, .decisions = no_decisions()};
  if (!thesaurus.empty()) add_thesaurus(thesaurus, recipe.decisions, {});
  for (const std::string& path : paths) {
    // The files are read again for each change, which a pipe does not allow.
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent))
      throw InputError(fmt::format("cannot read {}: the app needs a file that is there.", path));
    recipe.files.push_back({path, path, DataFile::command_line, std::filesystem::file_size(path)});
  }
  start_load([recipe](const Context&) { return recipe; });
}

Reply Session::state() {
  const std::uint64_t loading = loads_.unfinished();
  const std::scoped_lock lock(mutex_);
  Json state{{"version", version_},
             {"loading", loading},
             {"failure", failure_},
             {"waiting", waiting_.size()},
             {"upload_limit", upload_limit_},
             {"settings", settings_json(collection_ ? collection_->recipe.settings : settings_)},
             {"data", nullptr}};
  if (!collection_) return Reply::json(state);
  Json& data = state["data"] = collection_->overview();
  data["saved"] = collection_->saved();
  data["decisions"] = to_json(collection_->recipe.decisions);
  data["notes"] = Json::array();
  for (const Message& note : collection_->notes()) data["notes"].push_back(in_words(note, folder_));
  for (const DataFile& file : collection_->recipe.files) {
    data["files"].push_back(
        {{"name", file.name}, {"bytes", file.bytes}, {"made", file.source == DataFile::made_here}});
  }
  return Reply::json(state);
}

Reply Session::too_large() const {
  return Reply::refusal(
      413, fmt::format("The app takes up to {} MB, in up to {}.",
                       with_commas(upload_limit_ / kMegabyte), counted(kMostFiles, "file")));
}

Reply Session::upload(std::string_view name, bool first, std::uintmax_t announced_bytes,
                      const Body& body) {
  return guarded([&] {
    std::unique_lock lock(mutex_);
    if (first) waiting_.clear();
    const std::uintmax_t room = upload_limit_ - uploaded_bytes(waiting_);
    if (announced_bytes > room || waiting_.size() >= kMostFiles) return too_large();
    lock.unlock();

    const auto folder = std::make_shared<const Scratch>(folder_.path());
    DataFile file{plain_file_name(name), folder->file(name), DataFile::upload, 0, folder};
    std::ofstream out(file.path, std::ios::binary);
    const bool whole = body([&](std::string_view piece) {
      file.bytes += piece.size();
      return file.bytes <= room && out << piece;
    });
    out.close();
    lock.lock();
    if (uploaded_bytes(waiting_) + file.bytes > upload_limit_) return too_large();
    if (!out) fail_to_write(file.path);
    if (!whole) throw InputError(fmt::format("{} did not arrive whole.", file.name));
    waiting_.push_back(file);
    return Reply::json({{"name", file.name}, {"bytes", file.bytes}});
  });
}

DataFile Session::made_by(const std::string& command, Arguments arguments,
                          std::shared_ptr<const Scratch> folder, std::string_view name,
                          const Context& context) const {
  const std::string path = folder->file(name);
  arguments["output"] = {path};
  run_command(command, std::move(arguments), context);
  return {std::string(name), path, DataFile::made_here, std::filesystem::file_size(path),
          std::move(folder)};
}

DataFile Session::fetched(const Json& choice, const Context& context) {
  Arguments arguments = arguments_in(choice, find_command("fetch"), [](const OptionSpec& spec) {
    return is_one_of(spec.name, "institution since until partners");
  });
  arguments.insert(standing_.begin(), standing_.end());
  if (download_.first != json_text(choice))
    download_ = {json_text(choice), std::make_shared<const Scratch>(folder_.path())};
  DataFile file =
      made_by("fetch", std::move(arguments), download_.second, "openalex.jsonl", context);
  download_ = {};
  return file;
}

Recipe Session::recipe_for(const Json& request, const Context& context) {
  std::unique_lock lock(mutex_);
  Recipe recipe = collection_ ? collection_->recipe : Recipe{{}, settings_, no_decisions()};
  const bool saved = collection_ && collection_->saved();
  const std::string source = request.value("source", "");
  // Exports that cannot be read stay, to be tried with other settings.
  std::vector<DataFile> added = source == "uploads" ? waiting_ : std::exchange(waiting_, {});
  lock.unlock();

  if (source == "thesaurus") {
    for (const DataFile& file : added) add_thesaurus(file.path, recipe.decisions, context);
  }
  if (source == "example") {
    added = {made_by("generate", {{"papers", {"3000"}}, {"example", {"yes"}}, {"seed", {"3"}}},
                     std::make_shared<const Scratch>(folder_.path()), "example.csv", context)};
  } else if (source == "fetch") {
    added = {fetched(request.at("fetch"), context)};
  } else if (source != "uploads") {
    added.clear();
    if (saved) throw UsageError("a saved model cannot be read in another way. Open its exports.");
  }
  if (!added.empty() &&
      (!request.value("add", false) || saved || SavedModel::is_model(added[0].path))) {
    recipe.files.clear();
    recipe.settings = settings_;
  }
  recipe.files.insert(recipe.files.end(), added.begin(), added.end());
  if (const auto index = request.value("remove", recipe.files.size()); index < recipe.files.size())
    recipe.files.erase(recipe.files.begin() + static_cast<std::ptrdiff_t>(index));
  if (request.contains("decisions")) recipe.decisions = decisions_in(request["decisions"]);
  if (request.contains("settings")) {
    const Command& fit = find_command("fit");
    for (const OptionSpec& spec : fit.options) {
      if (is_reading_setting(spec)) recipe.settings.erase(spec.name);
    }
    recipe.settings.merge(arguments_in(
        request["settings"], fit, [](const OptionSpec& spec) { return is_reading_setting(spec); }));
  }
  if (recipe.files.empty()) throw UsageError("there is no file to read.");
  return recipe;
}

Reply Session::start_load(std::function<Recipe(const Context&)> recipe) {
  std::unique_lock lock(mutex_);
  if (std::exchange(loading_, true))
    return Reply::refusal(409, "Other data is being read. Wait for it, or cancel it.");
  failure_.clear();
  const std::string key = std::to_string(++attempts_);
  lock.unlock();
  return loads_.run(key, [this, choose = std::move(recipe)](const Context& context) {
    std::shared_ptr<const Collection> read;
    Reply reply = guarded([&] {
      Recipe chosen = choose(context);
      if (uploaded_bytes(chosen.files) > upload_limit_ || chosen.files.size() > kMostFiles)
        return too_large();
      read = std::make_shared<const Collection>(std::move(chosen), folder_, context);
      return Reply::json(Json::object());
    });
    const std::scoped_lock last(mutex_);
    loading_ = false;
    if (!read) {
      if (reply.status != 409) failure_ = Json::parse(*reply.body)["error"];
      return reply;
    }
    collection_ = std::move(read);
    ++version_;
    waiting_.clear();
    questions_.cancel_all();
    return reply;
  });
}

Reply Session::load(const Json& request) {
  return start_load(
      [this, request](const Context& context) { return recipe_for(request, context); });
}

Reply Session::ask(const Json& request) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Collection> collection = collection_;
  const std::string key = fmt::format("{} {}", version_, json_text(request));
  lock.unlock();
  return questions_.run(key, [this, request, collection](const Context& context) {
    return guarded([&] {
      return collection && request.contains("stored")
                 ? stored_item(request, *collection, folder_, context)
                 : answer(request, collection.get(), standing_, folder_, context);
    });
  });
}

void Session::close() {
  loads_.cancel_all();
  questions_.cancel_all();
  folder_.remove();
}

}  // namespace tiecast::app
