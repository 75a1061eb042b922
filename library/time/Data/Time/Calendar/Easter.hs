-- | The date of Easter, after Dershowitz and Reingold.
module Data.Time.Calendar.Easter
  ( sundayAfter, orthodoxPaschalMoon, orthodoxEaster, gregorianPaschalMoon, gregorianEaster
  ) where

import Data.Time.Calendar
import Data.Time.Calendar.Julian

-- | The first Sunday after a day.
sundayAfter :: Day -> Day
sundayAfter date = addDays (toInteger (7 - fromEnum (dayOfWeek date) `rem` 7)) date

-- | The moon's age by the cycle of 19 years, shifted so that it counts back from 19 April.
metonicEpact :: Integer -> Integer
metonicEpact year = 14 + 11 * (year `mod` 19)

-- | The church's full moon of spring in a year.
orthodoxPaschalMoon, gregorianPaschalMoon :: Integer -> Day
orthodoxPaschalMoon year = addDays (negate (metonicEpact year `mod` 30)) (fromJulian (if year > 0 then year else year - 1) 4 19)
gregorianPaschalMoon year = addDays (negate (if early then epact + 1 else epact)) (fromGregorian year 4 19)
  where
    century = year `div` 100 + 1
    epact = (metonicEpact year - 3 * century `div` 4 + (5 + 8 * century) `div` 25) `mod` 30
    early = epact == 0 || epact == 1 && year `mod` 19 > 10

-- | Easter Sunday of a year.
orthodoxEaster, gregorianEaster :: Integer -> Day
orthodoxEaster = sundayAfter . orthodoxPaschalMoon
gregorianEaster = sundayAfter . gregorianPaschalMoon
