#include "model/word_piece.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <sstream>

namespace chainlook::model {

namespace {

constexpr int longestWord = 100;
constexpr size_t mostPieces = 250;

/// Punctuation and Chinese characters are words of their own.
bool standsAlone(UChar32 c) {
    const bool isAsciiSign = c > ' ' && c < 127 && u_isalnum(c) == 0;
    const bool isChinese = (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) ||
                           (c >= 0xF900 && c <= 0xFAFF) || (c >= 0x20000 && c <= 0x2FA1F);
    return isAsciiSign || isChinese || u_ispunct(c) != 0;
}

/// In lower case, without accents or control characters.
std::vector<std::string> wordsOf(const std::string& text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString plain = icu::Normalizer2::getNFDInstance(status)->normalize(
        icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()), status);
    std::vector<std::string> words(1);
    for (int32_t i = 0; i < plain.length(); i = plain.moveIndex32(i, 1)) {
        const UChar32 c = plain.char32At(i);
        if (u_isUWhiteSpace(c) != 0) {
            words.emplace_back();
        } else if (standsAlone(c)) {
            icu::UnicodeString(c).toUTF8String(words.emplace_back());
            words.emplace_back();
        } else if (c != 0xFFFD &&
                   (U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)) == 0) {
            icu::UnicodeString(c).toUTF8String(words.back());
        }
    }
    std::erase(words, "");
    return words;
}

} // namespace

WordPiece::WordPiece(const fs::path& vocabulary) {
    std::istringstream lines(readFile(vocabulary, 16 * megabyte));
    int64_t id = 0;
    for (std::string piece; std::getline(lines, piece);) {
        m_ids.emplace(piece.substr(0, piece.find('\r')), id++);
    }
    if (!m_ids.contains("[CLS]") || !m_ids.contains("[SEP]") || !m_ids.contains("[UNK]")) {
        throw FileError(vocabulary, "not a vocabulary of BERT");
    }
}

void WordPiece::addWord(const std::string& word, std::vector<int64_t>& ids) const {
    std::vector<int64_t> pieces;
    size_t start = 0;
    size_t end = icu::UnicodeString::fromUTF8(word).countChar32() > longestWord ? 0 : word.size();
    // The longest piece that fits, again and again. A word with a part that fits none is unknown as a whole.
    while (end > start) {
        if (const auto found = m_ids.find((start > 0 ? "##" : "") + word.substr(start, end - start));
            found != m_ids.end()) {
            pieces.push_back(found->second);
            start = end;
            end = word.size();
        } else {
            --end;
        }
    }
    if (start < word.size()) {
        pieces = {m_ids.at("[UNK]")};
    }
    ids.insert(ids.end(), pieces.begin(), pieces.end());
}

std::vector<int64_t> WordPiece::encode(const std::string& text) const {
    std::vector<int64_t> ids{m_ids.at("[CLS]")};
    for (const std::string& word : wordsOf(text)) {
        addWord(word, ids);
    }
    ids.push_back(m_ids.at("[SEP]"));
    return ids;
}

std::vector<int64_t> WordPiece::encodeCaption(std::string caption) const {
    // Grounding DINO would take these for the end of one phrase and the start of another.
    std::ranges::replace_if(caption, [](char c) { return c == '.' || c == '?'; }, ' ');
    std::vector<int64_t> ids = encode(caption);
    ids.resize(std::clamp<size_t>(ids.size() - 1, 2, mostPieces));
    const std::vector<int64_t> ending = encode(".");
    ids.insert(ids.end(), ending.begin() + 1, ending.end());
    return ids;
}

} // namespace chainlook::model
