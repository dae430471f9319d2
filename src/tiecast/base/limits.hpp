#pragma once

#include <cstddef>
#include <cstdint>

// Input past any of these is refused. docs/input.md states them for users.
namespace tiecast::limits {

/// One line, field or element.
inline constexpr std::size_t kFieldBytes = std::size_t{16} << 20;
inline constexpr std::size_t kNameBytes = 4096;
/// A JSON document or a part of a workbook, which are held whole.
inline constexpr std::size_t kDocumentBytes = std::size_t{1} << 30;
inline constexpr std::size_t kNesting = 64;
inline constexpr std::size_t kColumns = 16384;
inline constexpr std::size_t kAuthorsInCell = 100'000;
/// In a list or record that is printed in one cell.
inline constexpr std::size_t kPrintedValues = 1'000'000;
inline constexpr std::uint64_t kDeclaredNodes = 100'000'000;
/// Declared nodes beyond one per byte of the file, which it cannot have mentioned.
inline constexpr std::uint64_t kUnmentionedNodes = 1'000'000;
/// Text may expand to kExpansionAllowance plus kExpansion times its compressed size.
inline constexpr std::uint64_t kExpansion = 200;
inline constexpr std::uint64_t kExpansionAllowance = std::uint64_t{32} << 20;

}  // namespace tiecast::limits
