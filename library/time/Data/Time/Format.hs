-- | Writing and reading dates and times after a format with the directives of C's @strftime@.
module Data.Time.Format
  ( FormatTime, formatTime, ParseTime, parseTimeM, parseTimeOrError, readSTime, readPTime, parseTime, readTime, readsTime
  , TimeLocale (..), defaultTimeLocale, iso8601DateFormat, rfc822DateFormat
  ) where

import Data.Time.Format.Locale
import Data.Time.Format.Read
import Data.Time.Format.Write
