import{h as n}from"./chunk-7PVRIMGB.js";var i=(r,t)=>t?`${n(`end.${r}`)} ${t.join("\u2013")}`:n(`end.${r}`);export{i as a};
