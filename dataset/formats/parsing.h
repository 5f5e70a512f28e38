#pragma once

#include "dataset/files/files.h"
#include "dataset/files/parse_json.h"
#include "dataset/geometry/mark_json.h"

/// What the readers share. Functions here throw the cause alone, and the reader adds the file and the place.
namespace chainlook {

std::string trimmed(std::string_view text);
/// The lines of a text file, trimmed, whatever its line ends, without a byte-order mark. Empty lines keep their place.
std::vector<std::string> readLines(const fs::path& file, bool keepIndents = false);

/// A finite number, in any locale.
double toNumber(std::string_view text);
/// The same, whether or not it is in quotes.
double toNumber(const Json& value);
/// An id or a name as text, so that 7, 7.0 and "7" are the same.
std::string toKey(const Json& value);
/// A side of a photo, or 0 where the file gives none that makes sense.
double declaredSide(const Json& object, const char* key);
double declaredSide(std::string_view text);

/// The member `key`, which must be there.
const Json& member(const Json& object, const char* key);
/// The member `key`, or null. Unlike `value`, it copies nothing, so no depth of nesting can overflow the stack.
const Json& optionalMember(const Json& object, const char* key);
/// The list `key`, which must be there; null counts as an empty one.
const Json& listAt(const Json& object, const char* key);
/// Every number in a list, or in the lists in it.
std::vector<double> numbersIn(const Json& list);

/// The box around x, y, x, y, ...
Mark boundsOf(const std::vector<double>& coordinates);
std::array<double, 4> cornersOf(const Mark& mark);

} // namespace chainlook
