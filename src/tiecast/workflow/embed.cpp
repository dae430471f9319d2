#include "tiecast/workflow/embed.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "tiecast/base/error.hpp"
#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/embedding/examples.hpp"
#include "tiecast/methods/embedding/method.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast {

Embedding embed(const EmbedOptions& options, const Context& context) {
  Embedding result{options.method.empty() ? "deepwalk" : options.method};
  const std::unique_ptr<Method> method = make_method(result.method);
  const auto* embedder = dynamic_cast<const embedding::EmbeddingMethod*>(method.get());
  if (embedder == nullptr) {
    throw UsageError(fmt::format("{} gives no vectors. Use deepwalk or gcn.", result.method));
  }

  const Stopwatch reading;
  result.data = Input::read(options.input, context).dataset(context);
  result.read_seconds = reading.seconds();
  if (options.method.empty())
    context.note(message("Using deepwalk; {} is the alternative.", option("method", "gcn")));
  const Stopwatch fitting;
  result.vectors = embedder->embed(result.data, context);
  result.fit_seconds = fitting.seconds();

  const std::size_t unlinked =
      result.data.author_count() - embedding::linked_nodes(result.data.graph).size();
  if (unlinked > 0) {
    context.note(
        fmt::format("The vector is zero for {} without a link.", counted(unlinked, "author")));
  }

  return result;
}

Json to_json(const Embedding& embedding) {
  Json summary;
  summary["method"] = embedding.method;
  summary["authors"] = embedding.vectors.rows();
  summary["dimensions"] = embedding.vectors.columns();

  summary["seconds"]["read"] = embedding.read_seconds;
  summary["seconds"]["fit"] = embedding.fit_seconds;
  return summary;
}

}  // namespace tiecast
