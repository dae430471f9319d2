#include "tiecast/workflow/fit.hpp"

#include <filesystem>
#include <fstream>

#include "tiecast/expertise/paper_index.hpp"
#include "tiecast/expertise/roster.hpp"
#include "tiecast/files/output_set.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/store/dataset_fields.hpp"
#include "tiecast/store/model_file.hpp"

namespace tiecast {

std::string chosen_method(const FitOptions& options, const Context& context) {
  if (!options.method.empty()) return options.method;
  context.note(message("Method: auto. Choose another with {}.", option("method")));
  return "auto";
}

void fit(const Dataset& data, const FitOptions& options, const std::string& path,
         const Context& context) {
  check_model_path(path);
  OutputSet files({.outputs = {path}});
  fit(data, options, files.file(path), context);
  files.commit();
}

void fit(const Dataset& data, const FitOptions& options, Output& output, const Context& context) {
  const std::string method = chosen_method(options, context);
  const std::string settings = with_defaults(options.settings.empty() ? method : options.settings);
  const std::unique_ptr<Method> fitted = make_method(settings);
  const ModelWriter file(output, context);
  file.field("method", method);
  file.field("settings", settings);
  file.field("revision", fitted->revision());
  file.field("horizon", std::int32_t{options.horizon});
  file.field("seed", context.seed);
  file.field("labels", options.labels);
  save_dataset(data, file.in("data"));
  fitted->save(data, options.horizon, file.in("model"), context);
  if (data.corpus) {
    PaperIndex::build(data, context).save(file.in("text"));
    Roster::build(data).save(file.in("roster"));
  }
  file.finish();
}

SavedModel SavedModel::open(const std::string& path) {
  SavedModel saved;
  saved.path_ = path;
  saved.file_ = std::make_shared<const ModelFile>(path);
  const ModelReader file(saved.file_);
  file.field("method", saved.method_);
  file.field("horizon", saved.horizon_);
  file.field("seed", saved.seed_);
  return saved;
}

bool SavedModel::is_model(const std::string& path) {
  // Looking into a pipe would use up its first bytes.
  std::error_code absent;
  if (path == "-" || !std::filesystem::is_regular_file(path, absent)) return false;
  auto start = decltype(model_format::kMagic){};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return start == model_format::kMagic;
}

std::string SavedModel::settings() const {
  return ModelReader(file_).get<std::string>("settings");
}

bool SavedModel::current() const {
  const ModelReader file(file_);
  const std::uint32_t revision = file.has("revision") ? file.get<std::uint32_t>("revision") : 1;
  return revision == make_method(settings())->revision();
}

std::uint32_t SavedModel::checksum() const {
  return file_->checksum();
}

std::string SavedModel::labels() const {
  return ModelReader(file_).get<std::string>("labels");
}

Dataset SavedModel::data() const {
  return load_dataset(ModelReader(file_).in("data"));
}

ModelReader SavedModel::part(std::string_view group) const {
  return ModelReader(file_).in(group);
}

std::unique_ptr<Model> SavedModel::model(const Task& task, const Context& context) const {
  const ModelReader file(file_);
  // For its refusal of links that the method cannot score, in the user's own words.
  make_method(method_, task.links);
  Context seeded = context;
  seeded.seed = seed_;
  const std::unique_ptr<Method> method = make_method(settings());
  if (current()) return method->load(data(), task, file.in("model"), seeded);
  context.note(
      message("{} has changed since this model was saved, so it is fitted again from the data in "
              "the file. To do that only once, give {} to {} with a new {}.",
              method_, path_, command("fit"), option("output")));
  verify(context);
  return method->fit(data(), task, seeded);
}

void SavedModel::verify(const Context& context) const {
  file_->check_all(context);
}

void SavedModel::save(const std::string& path, const Context& context) const {
  constexpr std::size_t kBytesAtOnce = 1 << 24;
  check_model_path(path);
  OutputSet files({.outputs = {path}});
  Output& copy = files.file(path);
  verify(context);
  for (std::size_t done = 0; done < file_->bytes().size(); done += kBytesAtOnce) {
    context.check_cancelled();
    copy.write(file_->bytes().substr(done, kBytesAtOnce));
  }
  files.commit();
}

double SavedModel::share_read() const {
  return file_->share_checked();
}

}  // namespace tiecast
