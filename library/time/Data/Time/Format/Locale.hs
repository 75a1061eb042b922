-- | Locales, and the parts of a format.
module Data.Time.Format.Locale (TimeLocale (..), defaultTimeLocale, iso8601DateFormat, rfc822DateFormat, Token (..), tokens) where

import Data.Time.LocalTime

-- | The names and the usual formats of a language. Days start from Sunday; each name is in full and cut short.
data TimeLocale = TimeLocale
  { wDays :: [(String, String)]
  , months :: [(String, String)]
  , amPm :: (String, String)
  , dateTimeFmt, dateFmt, timeFmt, time12Fmt :: String
  , knownTimeZones :: [TimeZone]
  }
  deriving (Eq, Ord, Show)

-- | American English.
defaultTimeLocale :: TimeLocale
defaultTimeLocale = TimeLocale
  { wDays = abbreviated "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"
  , months = abbreviated "January February March April May June July August September October November December"
  , amPm = ("AM", "PM")
  , dateTimeFmt = "%a %b %e %H:%M:%S %Z %Y"
  , dateFmt = "%m/%d/%y"
  , timeFmt = "%H:%M:%S"
  , time12Fmt = "%I:%M:%S %p"
  , knownTimeZones = TimeZone 0 False "UT" : TimeZone 0 False "GMT" : concat (zipWith zones "ECMP" [-300, -360 ..])
  }
  where
    abbreviated = map (\name -> (name, take 3 name)) . words
    zones letter minutes = [TimeZone minutes False (letter : "ST"), TimeZone (minutes + 60) True (letter : "DT")]

-- | The format of a date in ISO 8601, with a format of the time if one is given.
iso8601DateFormat :: Maybe String -> String
iso8601DateFormat time = "%Y-%m-%d" ++ maybe "" ('T' :) time

-- | The format of dates in e-mail.
rfc822DateFormat :: String
rfc822DateFormat = "%a, %_d %b %Y %H:%M:%S %Z"

-- | A literal character, or a directive with its modifiers.
data Token = Literal Char | Directive String Char

-- | Splits a format. In that of a date or a time, but not of a span, it spells out the directives that stand for several.
tokens :: Bool -> TimeLocale -> String -> [Token]
tokens dated locale ('%' : format) | (modifiers, letter : rest) <- span (`elem` "-_^#E0123456789") format =
  case lookup letter (if dated then shorthands else []) of
    Just longhand -> tokens dated locale (longhand ++ rest)
    Nothing -> maybe (Directive modifiers letter) Literal (lookup letter (zip "%tn" "%\t\n")) : tokens dated locale rest
  where
    shorthands =
      [ ('c', dateTimeFmt locale), ('x', dateFmt locale), ('X', timeFmt locale), ('r', time12Fmt locale)
      , ('D', "%m/%d/%y"), ('F', "%Y-%m-%d"), ('R', "%H:%M"), ('T', "%H:%M:%S")
      ]
tokens dated locale (c : rest) = Literal c : tokens dated locale rest
tokens _ _ [] = []
