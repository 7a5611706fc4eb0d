import random
def PrintField(theField):
  print("\n       0   1   2   3   4   5   6   7   8   9")
  print("     --- --- --- --- --- --- --- --- --- ---")
  for r in range(10):
         print(f"{r:3}:"+"".join(f"{n:4}" for n in theField[r]))
def ReadIndex(whichOne):
       theIndex=int(input(f"Enter {whichOne}: "))
       while theIndex<0 or theIndex>9:
        print(" out of bounds")
        theIndex=int(input(f"Enter {whichOne}: "))
       return theIndex
theField=[[random.randint(1,500) for c in range(10)] for r in range(10)]
totalPicked=0
numTrips=0
while True:
   if totalPicked==0:
    theText="What? no daisies picked"
   elif totalPicked<500:
        theText="That isn't too many daisies"
   elif totalPicked<1000:
     theText="That's an acceptable number of daisies!"
   elif totalPicked<2000:
           theText="Fantastic!"
   else:
       theText="That's getting to be too much!"
   PrintField(theField)
   print(f"\nTotal Daisies Gathered: {totalPicked:,} ({theText})\n")
   userCommand=input("Enter Command (G,M,Q): ").strip().upper()
   if userCommand=="G":
        r=ReadIndex("row")
        c=ReadIndex("col")
        numPicked=theField[r][c]*80//100
        print(f"\nDaisies at ({r},{c}): {theField[r][c]}, gathered {numPicked} daisies")
        theField[r][c]-=numPicked
        totalPicked+=numPicked
        numTrips+=1
   elif userCommand=="M":
    bestRow,bestCol=0,0
    for r in range(10):
          for c in range(10):
            if theField[r][c]>theField[bestRow][bestCol]:
                   bestRow,bestCol=r,c
    print(f"\nMost Daisies({theField[bestRow][bestCol]}) in spot ({bestRow},{bestCol})")
   elif userCommand=="Q":
       break
   else:
     print("Invalid command")
print(f"\nYou gathered {totalPicked:,} daisies in {numTrips} gatherings ({theText})")
