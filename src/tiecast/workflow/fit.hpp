#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "tiecast/rank/method.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {

struct FitOptions {
  /// Empty is "auto".
  std::string method;
  int horizon = Task{}.horizon;
  /// Kept for the front end, such as what the authors were called before they became text.
  std::string labels;
  /// The method with every option spelled out, where the defaults of an earlier fit are to hold.
  std::string settings;
};

/// The method of the options, or else the default, with a note.
std::string chosen_method(const FitOptions& options, const Context& context);

/// Fits a method for any question, and saves it with the data. The file appears whole or not at
/// all.
void fit(const Dataset& data, const FitOptions& options, const std::string& path,
         const Context& context);
/// Into a file that is open already.
void fit(const Dataset& data, const FitOptions& options, Output& output, const Context& context);

class ModelFile;

/// A model file, which FittedModel answers from. It is read and checked as far as it is used, so
/// any call may throw InputError on damage. Copies share the open file.
class SavedModel {
 public:
  static SavedModel open(const std::string& path);
  /// Whether a file starts as a model does.
  static bool is_model(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }

  /// As it was given to fit().
  [[nodiscard]] const std::string& method() const { return method_; }
  /// The same with every option spelled out.
  [[nodiscard]] std::string settings() const;
  [[nodiscard]] int horizon() const { return horizon_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  /// Equal in copies of one file.
  [[nodiscard]] std::uint32_t checksum() const;
  [[nodiscard]] std::string labels() const;
  [[nodiscard]] Dataset data() const;
  /// The fields of one group.
  [[nodiscard]] ModelReader part(std::string_view group) const;
  /// False where the method has changed since, so that only the data is of use.
  [[nodiscard]] bool current() const;
  /// The model that a fresh fit to data() would give for this task. Unless the file is current, it
  /// is such a fit, with a note.
  [[nodiscard]] std::unique_ptr<Model> model(const Task& task, const Context& context) const;

  /// Checks every byte now. What is taken from the file after this is as quick as memory.
  void verify(const Context& context) const;
  /// Copies the file that was opened, even if another has taken its path since.
  void save(const std::string& path, const Context& context) const;
  /// The share of the file that has been read so far.
  [[nodiscard]] double share_read() const;

 private:
  std::shared_ptr<const ModelFile> file_;
  std::string path_;
  std::string method_;
  int horizon_ = 0;
  std::uint64_t seed_ = 0;
};

}  // namespace tiecast
