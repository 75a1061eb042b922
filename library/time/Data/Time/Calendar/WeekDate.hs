-- | The weeks of ISO 8601. One starts on Monday, and belongs to the year of its Thursday.
module Data.Time.Calendar.WeekDate (toWeekDate, fromWeekDate, fromWeekDateValid, showWeekDate) where

import Control.Monad (guard)
import Data.Time.Calendar
import Data.Time.Calendar.Days (clip)
import Data.Time.Calendar.OrdinalDate
import Data.Time.Digits

-- | The year, the week and its day, both from 1.
toWeekDate :: Day -> (Integer, Int, Int)
toWeekDate date = (year, (ordinal + 6) `quot` 7, weekday)
  where
    weekday = fromEnum (dayOfWeek date)
    (year, ordinal) = toOrdinalDate (addDays (toInteger (4 - weekday)) date)

-- | The date of a year, a week and its day, which are clipped to their ranges.
fromWeekDate :: Integer -> Int -> Int -> Day
fromWeekDate year week day = addDays (toInteger (7 * (clip 1 weeks week - 1) + clip 1 7 day - fromEnum (dayOfWeek early))) early
  where
    early = fromGregorian year 1 4
    (_, weeks, _) = toWeekDate (fromGregorian year 12 28)

-- | 'fromWeekDate' for a date that exists.
fromWeekDateValid :: Integer -> Int -> Int -> Maybe Day
fromWeekDateValid year week day = let date = fromWeekDate year week day in date <$ guard (toWeekDate date == (year, week, day))

-- | The date as @yyyy-Www-d@.
showWeekDate :: Day -> String
showWeekDate date = case toWeekDate date of
  (year, week, day) -> padded '0' 4 year ++ "-W" ++ padded '0' 2 week ++ '-' : show day
