Both styles of literate Haskell. An unmatched {- or " in prose means nothing.

> module Main where

\begin{code}
  main :: IO ()
  main = print (double 21)
\end{code}

> double :: Int -> Int
> double n = twice
>	where twice = 2 * n
