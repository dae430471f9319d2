#pragma once

#include <cstdint>
#include <string>

#include "tiecast/base/context.hpp"
#include "tiecast/files/output.hpp"
#include "tiecast/openalex/selection.hpp"
#include "tiecast/openalex/service.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast::openalex {

struct FetchOptions {
  Selection selection;
  /// Whether to add the other works of an institution's outside partners.
  bool partners = false;
  /// The papers with the institution that a partner needs for that.
  std::uint32_t partner_papers = 1;
  /// Whether to go on where OpenAlex gives fewer works than it counts.
  bool accept_short = false;
};

struct Fetched {
  std::uint64_t works = 0;
  std::uint64_t calls = 0;
  std::uint64_t missing = 0;
  /// Outside authors with enough papers, and the works that fetching theirs has added.
  std::uint64_t partners = 0;
  std::uint64_t partner_works = 0;
  /// It holds the download, and is the caller's to remove once the output is safe.
  std::string journal;
};

/// Writes one work to each line of `output`. Until all have come they are kept beside the path
/// `resume_at`, where the same call finds them again. Throws InputError if any are missing.
Fetched fetch(const FetchOptions& options, const Service& service, const std::string& resume_at,
              Output& output, const Context& context);

/// One row: the works, calls and credits that fetching the selection would take.
Table estimate_fetch(const Selection& selection, const Service& service, const Context& context);

/// The best matches first, with their ROR, country and number of works.
Table find_institutions(std::string_view name, const Service& service, const Context& context);

}  // namespace tiecast::openalex
