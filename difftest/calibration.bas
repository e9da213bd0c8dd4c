1 REM WHAT REAL PROGRAMS DO OFTEN AND GENERATED ONES SELDOM, FOR FIT_COSTS
10 A = RND (1) * 9 + .1:B = RND (1) * 40 + 1:N = INT ( RND (1) * 200) + 20: DIM V(20),W$(20)
20 C = A * B:D = B * B - A * A + C:E = 2 * A * B + D
30 C = A / B:D = N / 7:E = (A + B) / (A - B):F = N * 3:G = N * N
40 C = A * 1.05:D = A * .5:E = B * 3.14159:F = A ^ 2:G = B ^ A
50 IF A < B AND N > 30 THEN C = C + 1
60 IF A > B OR N = 30 THEN C = C - 1
70 C = SIN (A):D = COS (B):E = ATN (A):F = LOG (B):G = EXP (A):H = SQR (B):H = TAN (A)
80 C = SIN (0):D = COS (0):F = EXP (0):G = SQR (0):H = ATN (0):H = INT (B)
90 FOR I = 1 TO N: NEXT
100 FOR I = N * 9 TO N * 9 + 9: NEXT
110 FOR I = N TO N + 9: NEXT I
120 FOR I = N * 9 TO N * 9 + 9: NEXT I
130 FOR I = 0 TO 1 STEP .1:V(I * 9) = V(I * 9) + A: NEXT
140 A$ = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG AGAIN AND AGAIN AND AGAIN"
150 B$ = A$ + A$ + A$:C$ = B$:D$ = LEFT$ (B$,N):D$ = MID$ (B$,9,N): PRINT D$
160 IF B$ = C$ THEN PRINT A$
170 ON N / 80 GOTO 180,180,180
180 C = PEEK ( - 16336):C = PEEK ( - 16384): POKE - 16368,0
190 S = - 16336:P = 768:R = INT (A) + 1:C = PEEK (S):C = PEEK (P):C = PEEK (S) + PEEK (S) - PEEK (S)
200 POKE P,N: POKE S,R: POKE P + R,N: POKE 769,N: VTAB R: HTAB B: VTAB R + 2: HTAB R * 2: PRINT "*";
210 C = RND (R):C = INT ( RND (1) * N) + 1:C = N + R:C = N + 1:C = N - 1:C = C + N:C = V(R) + V(R + 1)
220 GR : COLOR= R: PLOT R,N / 9: PLOT B - 1,R:C = SCRN( R,R): HLIN R,R + 9 AT R: VLIN R,R + 9 AT R: TEXT
230 POKE 230,64: HCOLOR= 3: HPLOT N,B: HPLOT N + R,R TO N,R: IF N < 500 THEN 240
240 IF R = N THEN 250
250 IF MID$ (A$,R,1) = "E" THEN C = ASC ( MID$ (A$,B,1))
