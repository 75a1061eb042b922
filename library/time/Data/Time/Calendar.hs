-- | Days of the proleptic Gregorian calendar.
module Data.Time.Calendar
  ( Day (..), addDays, diffDays, toGregorian, fromGregorian, fromGregorianValid, showGregorian, gregorianMonthLength
  , addGregorianMonthsClip, addGregorianMonthsRollOver, addGregorianYearsClip, addGregorianYearsRollOver, isLeapYear
  , addGregorianDurationClip, addGregorianDurationRollOver, diffGregorianDurationClip, diffGregorianDurationRollOver
  , CalendarDiffDays (..), calendarDay, calendarWeek, calendarMonth, calendarYear, scaleCalendarDiffDays
  , DayOfWeek (..), dayOfWeek
  ) where

import Data.Time.Calendar.Days
import Data.Time.Digits
import Text.ParserCombinators.ReadP

instance Show Day where
  show = showGregorian

instance Read Day where
  readsPrec _ = readP_to_S $ do
    year <- skipSpaces *> (option id (negate <$ char '-') <*> number)
    date <- fromGregorianValid year <$> (char '-' *> digits 2) <*> (char '-' *> digits 2)
    maybe pfail pure date

-- | Whether a year has 366 days.
isLeapYear :: Integer -> Bool
isLeapYear year = year `mod` 4 == 0 && (year `mod` 100 /= 0 || year `mod` 400 == 0)

-- | The days in a month of a year.
gregorianMonthLength :: Integer -> Int -> Int
gregorianMonthLength year month = case clip 1 12 month of
  2 -> if isLeapYear year then 29 else 28
  other -> if other `elem` [4, 6, 9, 11] then 30 else 31

-- | The first of March. Years that start there end with their leap day, and their months follow a linear rule.
marchFirst :: Integer -> Integer
marchFirst year = 365 * year + year `div` 4 - year `div` 100 + year `div` 400 - 678881

daysBeforeMonth :: Int -> Int
daysBeforeMonth sinceMarch = (153 * sinceMarch + 2) `quot` 5

-- | The year, the month and the day of the month.
toGregorian :: Day -> (Integer, Int, Int)
toGregorian (ModifiedJulianDay day) =
  (if sinceMarch >= 10 then year + 1 else year, (sinceMarch + 2) `rem` 12 + 1, within - daysBeforeMonth sinceMarch + 1)
  where
    year = until (\it -> marchFirst it <= day) pred (400 * (day - marchFirst 0) `div` 146097 + 1)
    within = fromInteger (day - marchFirst year)
    sinceMarch = (5 * within + 2) `quot` 153

-- | The day of a year, a month and a day of the month, which are clipped to their ranges.
fromGregorian :: Integer -> Int -> Int -> Day
fromGregorian year month day = ModifiedJulianDay (marchFirst (year + toInteger back) + toInteger within)
  where
    (back, sinceMarch) = (clip 1 12 month - 3) `divMod` 12
    within = daysBeforeMonth sinceMarch + clip 1 (gregorianMonthLength year month) day - 1

-- | 'fromGregorian' for a date that exists.
fromGregorianValid :: Integer -> Int -> Int -> Maybe Day
fromGregorianValid year month day = if toGregorian date == (year, month, day) then Just date else Nothing
  where
    date = fromGregorian year month day

-- | The date as in ISO 8601.
showGregorian :: Day -> String
showGregorian date = case toGregorian date of
  (year, month, day) -> padded '0' 4 year ++ '-' : padded '0' 2 month ++ '-' : padded '0' 2 day

-- | Adds months or years. A day that the month lacks becomes its last (clip) or runs into the next (roll over).
addGregorianMonthsClip, addGregorianMonthsRollOver, addGregorianYearsClip, addGregorianYearsRollOver ::
  Integer -> Day -> Day
addGregorianMonthsClip = addMonths toGregorian fromGregorian
addGregorianMonthsRollOver = addMonths toGregorian (rollingOver fromGregorian)
addGregorianYearsClip = addGregorianMonthsClip . (* 12)
addGregorianYearsRollOver = addGregorianMonthsRollOver . (* 12)

-- | Adds the months, and then the days.
addGregorianDurationClip, addGregorianDurationRollOver :: CalendarDiffDays -> Day -> Day
addGregorianDurationClip = addDuration addGregorianMonthsClip
addGregorianDurationRollOver = addDuration addGregorianMonthsRollOver

-- | What must be added to the second day to reach the first, with as many whole months as can be.
diffGregorianDurationClip, diffGregorianDurationRollOver :: Day -> Day -> CalendarDiffDays
diffGregorianDurationClip = diffDuration toGregorian addGregorianMonthsClip
diffGregorianDurationRollOver = diffDuration toGregorian addGregorianMonthsRollOver

-- | A day of the week. Their enumeration is circular, and Monday is 1.
data DayOfWeek = Monday | Tuesday | Wednesday | Thursday | Friday | Saturday | Sunday
  deriving (Eq, Show, Read)

week :: [DayOfWeek]
week = [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]

instance Enum DayOfWeek where
  toEnum n = week !! ((n - 1) `mod` 7)
  fromEnum day = 1 + length (takeWhile (/= day) week)
  enumFromTo first final = first : if first == final then [] else enumFromTo (succ first) final
  enumFromThenTo first second final =
    first : if first == final then [] else enumFromThenTo second (toEnum (2 * fromEnum second - fromEnum first)) final

-- | The day of the week of a date.
dayOfWeek :: Day -> DayOfWeek
dayOfWeek (ModifiedJulianDay day) = toEnum (fromInteger ((day + 3) `mod` 7))
