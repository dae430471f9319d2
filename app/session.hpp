#pragma once

#include "app/collection.hpp"
#include "app/jobs.hpp"

namespace tiecast::app {

/// All that the app holds, and what a browser can do with it. It knows nothing of HTTP but status
/// codes. Any thread may call it.
class Session {
 public:
  /// `standing` has the options that only the command line may set, such as the threads.
  Session(Arguments settings, Arguments standing, std::uintmax_t upload_limit);

  /// Starts to read the files of the command line, with any thesaurus.
  void open(const std::vector<std::string>& paths, const std::string& thesaurus);

  [[nodiscard]] Reply state();

  /// Hands over a request's body in pieces, for as long as the receiver returns true. False if the
  /// body did not come whole.
  using Body = std::function<bool(const std::function<bool(std::string_view)>& receive)>;
  /// Keeps a file for the next load. `first` drops those that are waiting.
  Reply upload(std::string_view name, bool first, std::uintmax_t announced_bytes, const Body& body);
  /// Reads new files, settings or decisions. Until that has succeeded, the old data answers.
  Reply load(const Json& request);
  Reply ask(const Json& request);

  Jobs& loads() { return loads_; }
  Jobs& questions() { return questions_; }

  /// Stops all work and removes all files at once, since the process may not get to unwind.
  void close();

 private:
  /// Gives any failure as a reply.
  Reply guarded(FunctionRef<Reply()> work) const;
  [[nodiscard]] Recipe recipe_for(const Json& request, const Context& context);
  [[nodiscard]] DataFile made_by(const std::string& command, Arguments arguments,
                                 std::shared_ptr<const Scratch> folder, std::string_view name,
                                 const Context& context) const;
  [[nodiscard]] DataFile fetched(const Json& choice, const Context& context);
  Reply start_load(std::function<Recipe(const Context&)> recipe);
  [[nodiscard]] Reply too_large() const;

  const Scratch folder_;
  const Arguments settings_;
  const Arguments standing_;
  const std::uintmax_t upload_limit_;

  std::mutex mutex_;
  std::shared_ptr<const Collection> collection_;
  /// Counts the collections, and the attempts to read one.
  std::uint64_t version_ = 0;
  std::uint64_t attempts_ = 0;
  bool loading_ = false;
  /// Why the last attempt failed, if it did.
  std::string failure_;
  std::vector<DataFile> waiting_;
  /// The folder of an unfinished download, which the same choice resumes.
  std::pair<std::string, std::shared_ptr<const Scratch>> download_;

  // Last, so that their threads end before anything that they use.
  Jobs questions_;
  Jobs loads_;
};

}  // namespace tiecast::app
