//! Where words end, also in the scripts that write no spaces between them.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::LineBreak;
use icu_provider::{DataError, DataErrorKind, DataMarker, DataProvider, DataRequest, DataResponse};
use icu_segmenter::WordSegmenter;
use icu_segmenter::provider::{Baked, SegmenterDictionaryAutoV1, SegmenterDictionaryExtendedV1};
use parley::DictionaryProvider;

/// The dictionaries of Thai, Lao, Khmer and Burmese, without which their lines cannot wrap.
///
/// parley's `complex-scripts` would add 2 MB for Chinese and Japanese, and look up all their text in it.
struct SoutheastAsian;

impl DataProvider<SegmenterDictionaryExtendedV1> for SoutheastAsian {
    fn load(
        &self,
        request: DataRequest<'_>,
    ) -> Result<DataResponse<SegmenterDictionaryExtendedV1>, DataError> {
        Baked.load(request)
    }
}

impl DataProvider<SegmenterDictionaryAutoV1> for SoutheastAsian {
    fn load(&self, request: DataRequest<'_>) -> Result<DataResponse<SegmenterDictionaryAutoV1>, DataError> {
        Err(DataErrorKind::IdentifierNotFound.with_req(SegmenterDictionaryAutoV1::INFO, request))
    }
}

pub(super) fn needs_dictionary(c: char) -> bool {
    c >= '\u{e00}' && CodePointMapData::<LineBreak>::new().get(c) == LineBreak::ComplexContext
}

/// The dictionaries, if a text needs any.
pub(super) fn dictionaries_for(text: &str) -> Option<&'static dyn DictionaryProvider> {
    text.chars().any(needs_dictionary).then_some(&SoutheastAsian)
}

/// The bytes of each word of a text, and of each thing between them that is not whitespace.
pub fn words(text: &str) -> Vec<Range<usize>> {
    let mut segmenter = WordSegmenter::new_for_non_complex_scripts(Default::default()).static_to_owned();
    if let Some(dictionaries) = dictionaries_for(text) {
        // Without one, a run of such letters is a single word.
        segmenter.load_dictionary_unstable(dictionaries).ok();
    }
    let boundaries = segmenter.as_borrowed().segment_str(text);
    let segments = boundaries.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    segments.filter(|segment| !text[segment.clone()].trim().is_empty()).collect()
}
